"""Operations, regions, blocks and the values that connect them."""
