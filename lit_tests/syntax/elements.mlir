// RUN: %roundtrip

// Splats.
// CHECK:  "demo.op"() {a = dense<4> : tensor<2x2xi32>} : () -> ()
"demo.op"() {a = dense<[[4, 4], [4, 4]]> : tensor<2x2xi32>} : () -> ()
// CHECK:  "demo.op"() {a = dense<-1.500000e+00> : vector<[4]xf16>} : () -> ()
"demo.op"() {a = dense<-1.5> : vector<[4]xf16>} : () -> ()
// CHECK:  "demo.op"() {a = dense<3> : tensor<1000000x1000000xi8>} : () -> ()
"demo.op"() {a = dense<3> : tensor<1000000x1000000xi8>} : () -> ()

// No elements.
// CHECK:  "demo.op"() {a = dense<> : tensor<2x0xi32>} : () -> ()
"demo.op"() {a = dense<[[], []]> : tensor<2x0xi32>} : () -> ()
// CHECK:  "demo.op"() {a = dense<> : tensor<0xcomplex<f32>>} : () -> ()
"demo.op"() {a = dense<> : tensor<0xcomplex<f32>>} : () -> ()

// Integers.
// CHECK:  "demo.op"() {a = dense<[-1, -128, 16]> : tensor<3xi8>} : () -> ()
"demo.op"() {a = dense<[255, -128, 0x10]> : tensor<3xi8>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[[255], [-1]]> : memref<2x1xindex>} : () -> ()
"demo.op"() {a = dense<[[255], [- 1]]> : memref<2x1xindex>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[-8, 7, -1]> : tensor<3xi4>} : () -> ()
"demo.op"() {a = dense<[-8, 7, 15]> : tensor<3xi4>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[1, 36893488147419103232]> : tensor<2xui128>} : () -> ()
"demo.op"() {a = dense<[1, 36893488147419103232]> : tensor<2xui128>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[true, false, true]> : tensor<3xi1>} : () -> ()
"demo.op"() {a = dense<[1, false, -1]> : tensor<3xi1>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[0, 0]> : tensor<2xi0>} : () -> ()
"demo.op"() {a = dense<[0, 0]> : tensor<2xi0>} : () -> ()

// Floats.
// CHECK:  "demo.op"() {a = dense<[0.333333343, 0x4B7FFFFF, -0.000000e+00, 0x7F800000]> : tensor<4xf32>} : () -> ()
"demo.op"() {a = dense<[0.333333343, 16777215.0, -0.0, 1.e39]> : tensor<4xf32>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[0x7FC1, 1.000980e-01]> : tensor<2xbf16>} : () -> ()
"demo.op"() {a = dense<[0x7FC1, 0.1]> : tensor<2xbf16>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[0.100000000000000005551115123125782702, 0x7FFF0000000000000000000000000000]> : tensor<2xf128>} : () -> ()
"demo.op"() {a = dense<[0.1, 2.5e+400]> : tensor<2xf128>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[1.000000e+00, 6.000000e+00]> : tensor<2xf4E2M1FN>} : () -> ()
"demo.op"() {a = dense<[0.75, 100.0]> : tensor<2xf4E2M1FN>} : () -> ()

// Complex numbers.
// CHECK:  "demo.op"() {a = dense<(1.000000e+00,-2.000000e+00)> : tensor<2xcomplex<f32>>} : () -> ()
"demo.op"() {a = dense<(1.0, -2.0)> : tensor<2xcomplex<f32>>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[(1,2), (3,-4)]> : tensor<2xcomplex<i16>>} : () -> ()
"demo.op"() {a = dense<[(1, 2), (3, -4)]> : tensor<2xcomplex<i16>>} : () -> ()

// Hexadecimal data is little-endian, with eight i1 to a byte.
// CHECK:  "demo.op"() {a = dense<[1, -2, 3]> : tensor<3xi16>} : () -> ()
"demo.op"() {a = dense<"0x0100feFF0300"> : tensor<3xi16>} : () -> ()
// CHECK:  "demo.op"() {a = dense<1.000000e+00> : tensor<4xf32>} : () -> ()
"demo.op"() {a = dense<"0x0000803F"> : tensor<4xf32>} : () -> ()
// CHECK:  "demo.op"() {a = dense<[true, false, true, true, false, true]> : tensor<6xi1>} : () -> ()
"demo.op"() {a = dense<"0x2D"> : tensor<6xi1>} : () -> ()
// CHECK:  "demo.op"() {a = dense<true> : tensor<20xi1>} : () -> ()
"demo.op"() {a = dense<"0xFF"> : tensor<20xi1>} : () -> ()
// CHECK:  "demo.op"() {a = dense<"0x0102030405060708090A0B0C0D"> : tensor<101xi1>} : () -> ()
"demo.op"() {a = dense<"0x0102030405060708090A0B0C0D"> : tensor<101xi1>} : () -> ()

// Strings.
// CHECK:  "demo.op"() {a = dense<["a>", "b\0A"]> : tensor<2x!demo.text>} : () -> ()
"demo.op"() {a = dense<["a>", "b\n"]> : tensor<2x!demo.text>} : () -> ()
// CHECK:  "demo.op"() {a = dense<"0x01"> : tensor<2x!demo.text>} : () -> ()
"demo.op"() {a = dense<["0x01", "0x01"]> : tensor<2x!demo.text>} : () -> ()

// Sparse elements.
// CHECK:  "demo.op"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>} : () -> ()
"demo.op"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>} : () -> ()
// CHECK:  "demo.op"() {a = sparse<1, 2.000000e+00> : tensor<2x2xf32>} : () -> ()
"demo.op"() {a = sparse<[[1, 1]], [2.0]> : tensor<2x2xf32>} : () -> ()
// CHECK:  "demo.op"() {a = sparse<[0, 3], [1, 2]> : vector<4xi8>} : () -> ()
"demo.op"() {a = sparse<[0, 3], "0x0102"> : vector<4xi8>} : () -> ()
// CHECK:  "demo.op"() {a = sparse<> : tensor<4xi8>} : () -> ()
"demo.op"() {a = sparse<[], []> : tensor<4xi8>} : () -> ()
// CHECK:  "demo.op"() {a = sparse<[[0, 1]], "a"> : tensor<2x2x!demo.text>} : () -> ()
"demo.op"() {a = sparse<[[0, 1]], ["a"]> : tensor<2x2x!demo.text>} : () -> ()

// Resources.
// CHECK:  "demo.op"() {a = dense_resource<weights> : tensor<?xf32>} : () -> ()
"demo.op"() {a = dense_resource<"weights"> : tensor<?xf32>} : () -> ()

// Arrays.
// CHECK:  "demo.op"() {a = array<i64>} : () -> ()
"demo.op"() {a = array<i64>} : () -> ()
// CHECK:  "demo.op"() {a = array<i8: -1, -128, 16>} : () -> ()
"demo.op"() {a = array<i8: 255, -128, 0x10>} : () -> ()
// CHECK:  "demo.op"() {a = array<ui16: 65535>} : () -> ()
"demo.op"() {a = array<ui16: 65535>} : () -> ()
// CHECK:  "demo.op"() {a = array<i1: true, false>} : () -> ()
"demo.op"() {a = array<i1: true, false>} : () -> ()
// CHECK:  "demo.op"() {a = array<f32: -1.000000e+00, 0x7FC00000>} : () -> ()
"demo.op"() {a = array<f32: -1.0, 0x7FC00000>} : () -> ()
