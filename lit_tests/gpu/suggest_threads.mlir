// RUN: irtext-opt %s --suggest-threads=sm_80 > %t
// RUN: filecheck %s < %t
// RUN: irtext-opt %s --suggest-threads=gfx90a | filecheck %s --check-prefix=AMD
// RUN: irtext-opt %s '--suggest-threads=#nvvm.target<chip = "sm_90a">' | diff - %t
// A second run replaces what the first one wrote.
// RUN: irtext-opt %s --suggest-threads=metal | irtext-opt --suggest-threads=sm_80 | diff - %t
// RUN: not irtext-opt %s --suggest-threads=sm80 2>&1 | filecheck %s --check-prefix=UNKNOWN

// UNKNOWN: error: invalid value 'sm80' for --suggest-threads: use sm_80, gfx90a, metal

// CHECK-LABEL: @dynamic_and_static
// CHECK: } {irtext.block_size = array<i32: 128, 8, 1>, irtext.grid_size = [#irtext.expr<"(n0: int64) -> (n0 + 127) / 128">, #irtext.expr<"() -> int64(2)">, #irtext.expr<"() -> int64(1)">], irtext.threads = array<i32: 128, 8>}
// AMD-LABEL: @dynamic_and_static
// AMD: } {irtext.block_size = array<i32: 32, 8, 1>, irtext.grid_size = [#irtext.expr<"(n0: int64) -> (n0 + 31) / 32">, #irtext.expr<"() -> int64(2)">, #irtext.expr<"() -> int64(1)">], irtext.threads = array<i32: 32, 8>}
func.func @dynamic_and_static(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c20 = arith.constant 20 : index
  scf.parallel (%i, %j) = (%c1, %c1) to (%n, %c20) step (%c1, %c2) {
  }
  return
}

// CHECK-LABEL: @z_is_capped_and_a_fourth_loop_has_no_axis
// CHECK: } {irtext.block_size = array<i32: 2, 2, 64>, irtext.grid_size = [#irtext.expr<"() -> int64(1)">, #irtext.expr<"() -> int64(1)">, #irtext.expr<"() -> int64(2)">], irtext.threads = array<i32: 2, 2, 128, 2>}
func.func @z_is_capped_and_a_fourth_loop_has_no_axis() {
  scf.forall (%i, %j, %k, %l) in (2, 2, 128, 9) {
  }
  return
}

// Only the outermost op with parallel loops is annotated. Each dimension of a generic has an entry.
// CHECK-LABEL: @matmul
// CHECK: scf.for
// CHECK: linalg.generic
// CHECK-SAME: {irtext.block_size = array<i32: 32, 32, 1>, irtext.grid_size = [#irtext.expr<"() -> int64(2)">, #irtext.expr<"(n2: int64) -> (n2 + 31) / 32">, #irtext.expr<"() -> int64(1)">], irtext.threads = array<i32: 32, 1, 32>}
// CHECK-NOT: irtext.
func.func @matmul(%a: memref<?x8xf32>, %b: memref<8x?xf32>, %c: memref<40x?xf32>, %n: index) {
  scf.for %step = %n to %n step %n {
    linalg.generic {
      indexing_maps = [affine_map<(i, k, j) -> (i, k)>, affine_map<(i, k, j) -> (k, j)>, affine_map<(i, k, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction", "parallel"]
    } ins(%a, %b : memref<?x8xf32>, memref<8x?xf32>) outs(%c : memref<40x?xf32>) {
    ^bb0(%x: f32, %y: f32, %z: f32):
      scf.forall (%inner) in (4) {
      }
      linalg.yield %x : f32
    }
  }
  return
}
