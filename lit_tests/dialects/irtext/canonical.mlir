// mlir-opt keeps the spelling of attributes that it does not know.
// RUN: %roundtrip --no-reference

// CHECK:  "test.dtypes"() {value = [#irtext.dtype<float32x4>, #irtext.dtype<int32>, #irtext.dtype<float8_e4m3fn>, #irtext.dtype<bool>]} : () -> ()
"test.dtypes"() {value = [#irtext.dtype<f32x4>, #irtext.dtype< intx1 >, #irtext.dtype<e4m3_float8>, #irtext<dtype<bool8>>]} : () -> ()

// Reading folds nothing.
// CHECK-NEXT:  "test.expr"() {value = #irtext.expr<"(n: int64, unused: bool) -> 1 < n + 0 * 2">} : () -> ()
"test.expr"() {value = #irtext.expr<"(n:i64,unused:bool)->((n)+0*2)>int64(1)">} : () -> ()
