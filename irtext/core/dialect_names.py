"""The dialects that irtext knows by name."""

_REFERENCE_NAMES = """
    acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization builtin cf complex dlti
    emitc func gpu index irdl linalg llvm math memref ml_program mpi nvgpu nvvm omp pdl pdl_interp
    ptr quant rocdl scf shape shard smt sparse_tensor spirv tensor test test_dyn test_irdl_to_cpp
    tosa transform ub vector wasmssa x86vector xegpu xevm
"""
REFERENCE_DIALECTS = frozenset(_REFERENCE_NAMES.split())
"""Those that mlir-opt 22 knows."""

FRAMEWORK_DIALECTS = frozenset(["chlo", "sdy", "stablehlo", "tm_tensor", "torch", "torch_c"])
"""Those that JAX and PyTorch export. To mlir-opt they are unregistered."""

PORTABLE_FORMS = {"vhlo": "stablehlo"}
"""Those that only bytecode has, and the dialect that each is read as."""

_CORE_NAMES = """
    affine arith bufferization builtin cf complex func irtext linalg math memref scf sparse_tensor
    tensor ub vector
"""
CORE_DIALECTS = frozenset(_CORE_NAMES.split())
"""Those that no other can replace, and that no program has ever seen as opaque."""
