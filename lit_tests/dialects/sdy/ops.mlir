// RUN: %roundtrip --reference=jaxlib

sdy.mesh @grid = <["rows"=2, "cols"=8]>
sdy.mesh @reversed = <["rows"=2], device_ids=[1, 0]> {note}
sdy.mesh @single = <[], device_ids=[5]>
sdy.mesh @later = <[]>
func.func private @slots(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows", ?}p2, {?}], replicated={"cols":(1)2}, unreduced={"cols":(4)2}>}, i32 {sdy.sharding = #sdy.sharding<@grid, []>}) -> (tensor<?xf32> {sdy.sharding = #sdy.sharding<mesh<["n"=3]>, [{"n"}]>})
func.func private @source() -> tensor<8x8xf32>
func.func @annotated(%arg0: tensor<8x8xf32>) {
  %0 = call @source() {sdy.sharding = #sdy.sharding_per_value<[<@single, []>]>} : () -> tensor<8x8xf32>
  %1 = call @annotated_too(%arg0) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([i, l]) {i=4, j=2, k=8, l=8} reduction={k} need_replication={l} permutation={j} blocked_propagation={i, j}, custom>} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %2 = call @annotated_too(%1) {sdy.propagation_edges = #sdy.propagation_edges<[{step-3 = [{"cols":(1)2 = result-0 -> [operand-0]}]}]>, sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"cols"}, {}]>]>} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
func.func private @annotated_too(tensor<8x8xf32>) -> tensor<8x8xf32> attributes {far = #sdy.op_sharding_rule<([zz_1, z_12])->([])>}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @passing_on(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) {
  %0 = sdy.constant {note} dense<1.500000e+00> : tensor<8xf32>
  %1 = sdy.sharding_constraint %0 <@grid, [{"cols", "rows"}]> : tensor<8xf32>
  %2 = sdy.reshard %1 <@grid, [{}]> {note} : tensor<8xf32>
  sdy.sharding_group %2 group_id=7 : tensor<8xf32>
  %3 = sdy.propagation_barrier %2 allowed_direction=BACKWARD : tensor<8xf32>
  %4 = sdy.data_flow_edge %arg0 sharding=<@grid, [{?}]> : tensor<8xf32>
  %5 = sdy.func_data_flow_edge %arg1 : tensor<8xf32>
  return
}
func.func @bodies(%arg0: tensor<16x?xf32>) {
  %0 = sdy.manual_computation(%arg0) in_shardings=[<@grid, [{"rows", "cols"}, {}]>] out_shardings=[<@grid, [{}, {}]>] manual_axes={"rows"} (%arg1: tensor<8x?xf32>) {
    sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {
      sdy.return
    } : () -> ()
    sdy.return %arg1 : tensor<8x?xf32>
  } {note} : (tensor<16x?xf32>) -> tensor<8x?xf32>
  %1:2 = sdy.named_computation<"twice">(%0) out_shardings=[<@grid, [{}, {}]>, <@grid, [{"rows"}, {}]>] (%arg1: tensor<8x?xf32>) {
    sdy.return %arg1, %arg1 : tensor<8x?xf32>, tensor<8x?xf32>
  } : (tensor<8x?xf32>) -> (tensor<8x?xf32>, tensor<8x?xf32>)
  return
}
func.func @collectives(%arg0: tensor<16x16xf32>) {
  %0 = sdy.all_slice [{"cols"}, {"rows"}] %arg0 out_sharding=<@grid, [{"cols"}, {"rows"}]> : tensor<16x16xf32>
  %1 = sdy.all_gather [{"cols":(2)4}, {}] %0 out_sharding=<@grid, [{"cols":(1)2}, {"rows"}]> : tensor<16x16xf32>
  %2 = sdy.collective_permute %1 out_sharding=<@grid, [{"rows"}, {"cols":(1)2}]> : tensor<16x16xf32>
  %3 = sdy.all_to_all [{"rows"}: 0->1] %2 out_sharding=<@grid, [{}, {"cols":(1)2, "rows"}]> : tensor<16x16xf32>
  %4 = sdy.sharded_to_unreduced [{}, {"cols":(1)2, "rows"}] %3 out_sharding=<@grid, [{}, {}], unreduced={"rows", "cols":(1)2}> : tensor<16x16xf32>
  %5 = sdy.replicated_to_unreduced {"cols":(2)4} %4 out_sharding=<@grid, [{}, {}], unreduced={"rows", "cols"}> : tensor<16x16xf32>
  %6 = sdy.all_reduce {"cols"} %5 out_sharding=<@grid, [{}, {}], unreduced={"rows"}> : tensor<16x16xf32>
  %7 = sdy.reduce_scatter [{"rows"}, {}] %6 out_sharding=<@grid, [{"rows"}, {}]> : tensor<16x16xf32>
  return
}
