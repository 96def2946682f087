#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#file = #llvm.di_file<"sum.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#long = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "long", sizeInBits = 64, encoding = DW_ATE_signed>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #long, #long>
#sum = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "sum", file = #file, line = 3, subprogramFlags = "Definition|Optimized", type = #signature>
#total = #llvm.di_local_variable<scope = #sum, name = "total", file = #file, line = 4, type = #long, flags = Artificial>

module @sample attributes {
  sample.numbers = [-1 : i32, 200 : ui8, true, 36893488147419103232 : i128, 2.5 : f16, 1.0 : f8E5M2, 7 : index],
  sample.names = {empty = "", escaped = "caf\C3\A9\FF", flag, nested = @a::@b, typed = "x" : i8},
  sample.arrays = [array<i1: true, false>, array<i16: -3, 4>, array<f32: 0.5>],
  sample.elements = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : vector<20xi1>, dense<[-2, 3]> : tensor<2xi4>, dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<["a", "b"]> : tensor<2x!llvm.ptr>, sparse<[[0, 1]], [5]> : tensor<2x2xi32>],
  sample.maps = [affine_map<(i)[n] -> (i mod 4 + n)>, affine_set<(i) : (i - 2 >= 0)>],
  sample.types = [tuple<none, bf16>, vector<2x[4]xf32>, tensor<*xf64>, memref<*xi8, 3>, memref<?x4xf32, strided<[?, 1], offset: 2>, 1>, tensor<8x?xf32, #csr>, !quant.uniform<i8:f32, 0.5:3>]
} {
  func.func @count(%n: index loc("n"), %step: index) -> (index, tensor<2xi32>) {
    %weights = arith.constant dense_resource<weights> : tensor<2xi32> loc("a.py":1:2 to 3:4)
    cf.br ^start loc(callsite("inner"("a.py":5:6) at "b.py":7:8))
  ^end:
    return %all, %weights : index, tensor<2xi32> loc(fused["a.py":9:1, "b.py":9:2])
  ^start:
    %all = scf.for %i = %step to %n step %step iter_args(%so_far = %n) -> index {
      %at = affine.linearize_index disjoint [%i, %so_far] by (4, 8) : index
      scf.yield %at : index loc(unknown)
    }
    cf.br ^end
  }
  llvm.func @sum(%x: i64) -> i64 {
    %twice = llvm.add %x, %x overflow<nsw> : i64
    llvm.intr.dbg.value #total #llvm.di_expression<[DW_OP_plus_uconst(8), DW_OP_stack_value]> = %twice : i64 loc(fused<#sum>["sum.c":4:3])
    llvm.return %twice : i64
  } loc(fused<#sum>["sum.c":3:1])
  sdy.mesh @mesh = <["x"=2]>
  func.func private @product(%a: tensor<2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}]>}) -> tensor<2x2xf32> {
    %product = stablehlo.dot_general %a, %a, contracting_dims = [1] x [0] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    return %product : tensor<2x2xf32>
  }
}

{-#
  dialect_resources: { builtin: { weights: "0x080000000100000002000000" } },
  external_resources: { tool: { blob: "0x08000000CAFE", quick: true, pipeline: "cse" } }
#-}
