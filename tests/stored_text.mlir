#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func private @dtypes0() attributes {irtext.values = [#irtext.dtype<void>, #irtext.dtype<bool>, #irtext.dtype<boolx4>]}
  func.func private @dtypes1() attributes {irtext.values = [#irtext.dtype<int1>, #irtext.dtype<int4x3>, #irtext.dtype<int8>]}
  func.func private @dtypes2() attributes {irtext.values = [#irtext.dtype<int255>, #irtext.dtype<uint1>, #irtext.dtype<uint64>]}
  func.func private @dtypes3() attributes {irtext.values = [#irtext.dtype<float16>, #irtext.dtype<float32>, #irtext.dtype<float32x4>]}
  func.func private @dtypes4() attributes {irtext.values = [#irtext.dtype<float64>, #irtext.dtype<float80>, #irtext.dtype<float128>]}
  func.func private @dtypes5() attributes {irtext.values = [#irtext.dtype<bfloat16>, #irtext.dtype<tfloat32>, #irtext.dtype<handle>]}
  func.func private @dtypes6() attributes {irtext.values = [#irtext.dtype<handle32>, #irtext.dtype<handlex4>, #irtext.dtype<complex32>]}
  func.func private @dtypes7() attributes {irtext.values = [#irtext.dtype<complex64>, #irtext.dtype<complex128>, #irtext.dtype<bcomplex32>]}
  func.func private @dtypes8() attributes {irtext.values = [#irtext.dtype<int32xvscalex1>, #irtext.dtype<float8_e4m3fnxvscalex4>, #irtext.dtype<float4_e2m1fnx2>]}
  func.func private @dtypes9() attributes {irtext.values = [#irtext.dtype<float8_e3m4>, #irtext.dtype<float8_e4m3>, #irtext.dtype<float8_e4m3b11fnuz>]}
  func.func private @dtypes10() attributes {irtext.values = [#irtext.dtype<float8_e4m3fn>, #irtext.dtype<float8_e4m3fnuz>, #irtext.dtype<float8_e5m2>]}
  func.func private @dtypes11() attributes {irtext.values = [#irtext.dtype<float8_e5m2fnuz>, #irtext.dtype<float8_e8m0fnu>, #irtext.dtype<float6_e2m3fn>]}
  func.func private @dtypes12() attributes {irtext.values = [#irtext.dtype<float6_e3m2fn>, #irtext.dtype<float4_e2m1fn>]}
  func.func private @arithmetic0() attributes {irtext.value = #irtext.expr<"(a: int32, b: int32) -> -a + b * (a - 1) / 3 % b">}
  func.func private @arithmetic1() attributes {irtext.value = #irtext.expr<"(a: uint8, b: uint8) -> (~a & b | a ^ 255) << 1 >> b">}
  func.func private @arithmetic2() attributes {irtext.value = #irtext.expr<"(a: float16, d: float64) -> a * 0.1 + d">}
  func.func private @logic0() attributes {irtext.value = #irtext.expr<"(a: int64, b: int64) -> a < b && a <= 3 || !(a == b) && a != 0">}
  func.func private @logic1() attributes {irtext.value = #irtext.expr<"(p: bool, q: bool, x: float32) -> p ? x : q ? 1.0 : -0.0">}
  func.func private @constants0() attributes {irtext.value = #irtext.expr<"() -> 1">}
  func.func private @constants1() attributes {irtext.value = #irtext.expr<"() -> -2.5">}
  func.func private @constants2() attributes {irtext.value = #irtext.expr<"() -> true">}
  func.func private @constants3() attributes {irtext.value = #irtext.expr<"() -> false">}
  func.func private @constants4() attributes {irtext.value = #irtext.expr<"() -> inf">}
  func.func private @constants5() attributes {irtext.value = #irtext.expr<"() -> -inf">}
  func.func private @constants6() attributes {irtext.value = #irtext.expr<"() -> nan">}
  func.func private @constants7() attributes {irtext.value = #irtext.expr<"() -> float64(1e-300)">}
  func.func private @constants8() attributes {irtext.value = #irtext.expr<"() -> uint64(18446744073709551615)">}
  func.func private @constants9() attributes {irtext.value = #irtext.expr<"() -> \22a <b> \\22c\\22 \\\\ \\C3\\A9\\0A\22">}
  func.func private @constants10() attributes {irtext.value = #irtext.expr<"() -> int8x2(1, 2)">}
  func.func private @constants11() attributes {irtext.value = #irtext.expr<"() -> int8x4(7)">}
  func.func private @constants12() attributes {irtext.value = #irtext.expr<"() -> complex64(0.0, 1.0)">}
  func.func private @constants13() attributes {irtext.value = #irtext.expr<"() -> ptr<int8>(16)">}
  func.func private @constants14() attributes {irtext.value = #irtext.expr<"() -> tensor<int8, [2, 2]>(1, 2, 3, 4)">}
  func.func private @variables0() attributes {irtext.value = #irtext.expr<"(x: int32, x$1: int32, $0: int32, 'let': int32, a.b: int32, symbol n: int32, unused: bool) -> x + x$1 + $0 + 'let' + a.b + n">}
  func.func private @variables1() attributes {irtext.value = #irtext.expr<"(x: int32) -> let y: int32 = x + 1 in let z: int32 = y * y in z - x">}
  func.func private @types0() attributes {irtext.value = #irtext.expr<"(n: int64, A: tensor<float32, [4, n, ?], [2, 0, 1]>, V: tensor_ptr<int8, [2]>, r: array<int8x4, 4>, s: string) -> r[0]">}
  func.func private @types1() attributes {irtext.value = #irtext.expr<"(f: func(int32, float32) -> float64, x: int32) -> f(x, cast(float32, x))">}
  func.func private @memory0() attributes {irtext.value = #irtext.expr<"(A: tensor<float32, [4, 4]>, i: int32) -> A[i, 1] + guarded_read(A, [i, i])">}
  func.func private @memory1() attributes {irtext.value = #irtext.expr<"(A: tensor<float32, [4, 4, 4]>, i: int32) -> A[1:3, i, :]">}
  func.func private @memory2() attributes {irtext.value = #irtext.expr<"(A: tensor<int32, [?]>, i: int32) -> guarded_write(write(A, [0], i), [i], 7)">}
  func.func private @memory3() attributes {irtext.value = #irtext.expr<"(x: int32, p: ptr<int32>) -> deref(address(x)) + deref(p + 1) + ref(x)">}
  func.func @loops(%arg0: index, %arg1: memref<?x100xf32>, %arg2: memref<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c9 = arith.constant 9 : index
    scf.parallel (%arg3, %arg4) = (%c0, %c0) to (%arg0, %c9) step (%c1, %c1) {
      scf.reduce 
    } {irtext.block_size = array<i32: 128, 8, 1>, irtext.grid_size = [#irtext.expr<"(n0: int64) -> (n0 + 127) / 128">, #irtext.expr<"() -> int64(2)">, #irtext.expr<"() -> int64(1)">], irtext.threads = array<i32: 128, 8>}
    scf.forall (%arg3, %arg4, %arg5) in (2, 2, 1024) {
    } {irtext.block_size = array<i32: 2, 2, 64>, irtext.grid_size = [#irtext.expr<"() -> int64(1)">, #irtext.expr<"() -> int64(1)">, #irtext.expr<"() -> int64(16)">], irtext.threads = array<i32: 2, 2, 256>}
    linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg1 : memref<?x100xf32>) outs(%arg2 : memref<?xf32>) attrs =  {irtext.block_size = array<i32: 1024, 1, 1>, irtext.grid_size = [#irtext.expr<"(n0: int64) -> (n0 + 1023) / 1024">, #irtext.expr<"() -> int64(1)">, #irtext.expr<"() -> int64(1)">], irtext.threads = array<i32: 1024, 1>} {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.addf %in, %out : f32
      linalg.yield %0 : f32
    }
    return
  }
}

