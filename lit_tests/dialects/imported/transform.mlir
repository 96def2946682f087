// REQUIRES: ods
// RUN: irtext import-dialect %ods/Transform/IR %ods/Transform/TuneExtension %ods/Linalg/TransformOps -o %t
// RUN: %roundtrip --load-dialect=%t

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @keep(!transform.any_op {transform.readonly}) -> !transform.any_op
  transform.named_sequence @also(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @show(%arg0: !transform.any_op {transform.readonly}) {
    transform.yield 
  }
  transform.named_sequence @tile(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.param<i64> {transform.readonly}) {
    %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %arg0 tile_sizes [%arg1, [4], 0] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.op<"scf.for">)
    %tiled_op, %forall_op = transform.structured.tile_using_forall %tiled_linalg_op tile_sizes *(%arg1) : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %tiled_op_0, %forall_op_1 = transform.structured.tile_using_forall %tiled_op num_threads [2, %arg1] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %low_size, %high_size, %split_point = transform.structured.multitile_sizes %tiled_op_0 {dimension = 0 : i64, target_size = 3 : i64} : (!transform.any_op) -> !transform.param<i64>
    %tile_sizes, %chunk_sizes = transform.structured.continuous_tile_sizes %tiled_op_0 {dimension = 1 : i64, target_size = 9 : i64} : (!transform.any_op) -> !transform.any_op
    %0 = transform.structured.split %tiled_op_0 after 16  {dimension = 0 : i64} : !transform.any_op
    %1 = transform.structured.split %0 after %split_point  {dimension = 1 : i64} : !transform.any_op, !transform.param<i64>
    %2 = transform.structured.generalize %1 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %2 {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %3 = transform.apply_registered_pass "canonicalize" with options = {"limits" = [1 : i64, %arg1], "max" = %split_point, "top-down" = false} to %padded : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %updated_root = transform.foreach_match restrict_root in %3 
        @keep -> @show, 
        @also -> @show : (!transform.any_op) -> !transform.any_op
    %4:2 = transform.replicate num(%updated_root) %pad, %arg1 : !transform.any_op, !transform.any_op, !transform.param<i64>
    transform.tune.alternatives<"order"> selected_region = 1 {
    }, {
    }
    transform.yield 
  }
  transform.named_sequence @match(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.match.structured %arg0 : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.dim %arg1[all] {parallel} : !transform.any_op
      transform.match.structured.input %arg1[except(0, -1)] : !transform.any_op
      %1 = transform.match.structured.dim %arg1[0, 2] : (!transform.any_op) -> !transform.param<i64>
      %2 = transform.match.structured.rank %arg1 : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %2 : !transform.param<i64>
    }
    transform.yield 
  }
}
transform.sequence  failures(propagate) {
^bb0(%arg0: !transform.any_op):
  sequence %arg0 : !transform.any_op failures(suppress) {
  ^bb0(%arg1: !transform.any_op):
  }
  sequence %arg0, %arg0 : (!transform.any_op, !transform.any_op) failures(propagate) {
  ^bb0(%arg1: !transform.any_op, %arg2: !transform.any_op):
  }
}
