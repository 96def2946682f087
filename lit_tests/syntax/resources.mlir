// RUN: %roundtrip --verify-roundtrip

memref.global "private" constant @scale : memref<2xi16> = dense_resource<scale> {alignment = 64 : i64}
{-#
  dialect_resources: {
    builtin: {
      scale: "0x0200000003000500"
    }
  }
#-}
