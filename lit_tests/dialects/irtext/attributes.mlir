// RUN: %roundtrip

"test.dtypes"() {a = #irtext.dtype<float32x4>, b = #irtext.dtype<int8xvscalex16>, c = #irtext.dtype<void>} : () -> ()
%0 = "test.encoding"() : () -> tensor<4xi8, #irtext.dtype<float4_e2m1fnx2>>

// What mlir-opt would refuse outside quotes: a lone `<` or `>`.
"test.operators"() {value = #irtext.expr<"(n: int64, k: uint8) -> n < 0 || n >> k <= 3 ? -n : (n + 31) / 32 % 7">} : () -> ()
"test.constants"() {value = #irtext.expr<"() -> cast(float64, int64(-5)) * 0.1 + float16(-inf)">} : () -> ()
"test.tensors"() {value = #irtext.expr<"(symbol n: int64, A: tensor<float32, [n, 4, ?], [2, 0, 1]>) -> A[1:n, 2, :][0, 0] + guarded_read(write(A, [0, 0, 0], 1.5), [n, 9, 0])">} : () -> ()
"test.pointers"() {value = #irtext.expr<"(p: ptr<int8>, f: func(ptr<int8>, string) -> bool) -> f(address(deref(p + 1)), \22>\22)">} : () -> ()
"test.let"() {value = #irtext.expr<"(x: int32, 'in': int32) -> let x$1: int32 = x * 'in' in let $0: int32 = ~x$1 in x$1 ^ $0">} : () -> ()
