"""The interfaces that one bundled dialect asks of others' ops, types and attributes."""

from irtext.core.interfaces import Interface, Trait

FUNCTION_LIKE = Interface("FunctionOpInterface")
"""Its `function_type` gives the types of its body's arguments and of what it returns."""

ALLOCATES_OR_FREES = Interface("AllocationOpInterface")
IN_PARALLEL = Interface("InParallelOpInterface")
PARALLEL_COMBINING = Interface("ParallelCombiningOpInterface")
"""With a function from the op to the destinations that it updates."""
MASKABLE = Interface("MaskableOpInterface")
"""With a function from the op to the type of mask that it expects."""
TAKES_PASSTHRU = Interface("MaskableOpInterface.supportsPassthru")
SPECULATABLE_IF = Interface("ConditionallySpeculatable")
"""It may run where it was not asked for. Perhaps with a function that says when."""

AFFINE_MAPPING = Interface("AffineMapping")
"""Its results are affine functions of its operands."""
AFFINE_LOOP = Interface("AffineLoop")
"""With a function from the op to how many of its body's arguments are induction variables."""
AFFINE_YIELD_PARENT = Interface("AffineYieldParent")
SIZE_QUERY = Interface("ShapedDimOpInterface")
"""Its operands are a shaped value and a dimension, and its result is that size."""
SIZED_BY_OPERANDS = Interface("SizedByOperands")
"""With a function from the op to where its memref's dynamic sizes start among its operands."""
KEEPS_SIZES = Interface("KeepsSizes")
"""Its result is its operand, with more or less known of the shape."""

DEVICE_MAPPING = Interface("DeviceMappingAttrInterface")
DEVICE_MASK = Interface("DeviceMaskingAttrInterface")
POISON = Interface("PoisonAttrInterface")
TENSOR_LIKE = Interface("TensorLikeType")
BUFFER_LIKE = Interface("BufferLikeType")
HAS_DATA_LAYOUT = Interface("DataLayoutTypeInterface")
"""Perhaps with a function from a type and its entry in a data layout to that entry's fault."""
FUNCTION_TRAITS = (FUNCTION_LIKE, Trait.ISOLATED_FROM_ABOVE, Trait.SYMBOL)
