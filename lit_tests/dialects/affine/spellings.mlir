// RUN: %roundtrip

// A value that is mentioned twice is one operand, even after a line that looks the same.
// CHECK-LABEL:  func.func @repeated_value(%arg0: memref<?xf32>, %arg1: index, %arg2: index) {
//  CHECK-NEXT:    %0 = affine.load %arg0[%arg1 + %arg2] : memref<?xf32>
//  CHECK-NEXT:    %1 = affine.load %arg0[%arg1 * 2] : memref<?xf32>
func.func @repeated_value(%line: memref<?xf32>, %i: index, %j: index) {
  %0 = affine.load %line[%i + %j] : memref<?xf32>
  %1 = affine.load %line[%i + %i] : memref<?xf32>
  %2 = affine.load %line[%j + %i] : memref<?xf32>
  return
}

// CHECK-LABEL:  func.func @plain_bounds(%arg0: index) {
//  CHECK-NEXT:    affine.for %arg1 = 16 to %arg0 {
//  CHECK-NEXT:    }
//  CHECK-NEXT:    affine.parallel (%arg1) = (%arg0) to (8) {
func.func @plain_bounds(%n: index) {
  affine.for %i = 0x10 to min affine_map<()[s] -> (s)>()[%n] step 1 { affine.yield }
  affine.parallel (%i) = (max(%n)) to (2 * 4) step (1) {}
  return
}
