// RUN: %roundtrip

// User aliases are replaced, and those that are not used are dropped.
//      CHECK:#map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT:module {
#next = affine_map<(i) -> (i + 1)>
#unused = affine_map<(i) -> (i + 2)>
!row = tensor< 0x4 x ? x f32 >
#seven = 7 : i8

// CHECK-NEXT:  %0 = "demo.aliases"() {map = #map, number = 7 : i8} : () -> tensor<0x4x?xf32>
%row = "demo.aliases"() {number = #seven, map = #next} : () -> !row

// CHECK-NEXT:  "demo.literals"() {a = -1 : i8, b = true, c = 255 : i64, d = "\09", e} : () -> ()
"demo.literals"() {a = 255 : i8, b = 1 : i1, c = 0xff, "d" = "\t" : none, e = unit} : () -> ()

// CHECK-NEXT:  %1:2 = "demo.defaults"() : () -> (memref<2xf32>, memref<2xf32, strided<[1]>>)
%a, %b = "demo.defaults"() : () -> (memref<2xf32, affine_map<(i) -> (i)>, 0>,
                                    memref<2xf32, strided<[1], offset: 0>>)

// CHECK-NEXT:  "demo.opaque"(%1#1) {a = #demo.pair<1>} : (memref<2xf32, strided<[1]>>) -> ()
"demo.opaque"(%b#0) {a = #demo<pair<1>>} : (memref<2xf32, strided<[1]>>) -> ()

// Segment sizes may be absent if there are no operands, or have their older name.
// CHECK-NEXT:  %alloc = memref.alloc() : memref<f32>
// CHECK-NEXT:  %alloc_0 = memref.alloc() : memref<f32>
%none = "memref.alloc"() : () -> memref<f32>
%old = "memref.alloc"() {operand_segment_sizes = array<i32: 0, 0>} : () -> memref<f32>
