// RUN: %errors --reference=jaxlib

// expected-error @+1 {{duplicate axis name}}
sdy.mesh @twice = <["n"=2, "n"=4]>

// -----

// expected-error @+1 {{must match total number of device ids}}
sdy.mesh @short = <["n"=4], device_ids=[1, 0]>

// -----

// expected-error @+1 {{result 0 - unknown mesh: @nowhere}}
func.func private @result() -> (tensor<f32> {sdy.sharding = #sdy.sharding<@nowhere, []>})

// -----

// expected-error @+1 {{arg 1 - sharding doesn't match tensor rank}}
func.func private @argument(i1, tensor<f32> {sdy.sharding = #sdy.sharding<mesh<["n"=2]>, [{}]>})

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @priority(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{expecting priority in format}}
  %0 = sdy.reshard %x <@grid, [{"rows"}p01, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @unknown(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{unknown axis name}}
  %0 = sdy.reshard %x <@grid, [{"depth"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @repeated(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{duplicate axis ref}}
  %0 = sdy.reshard %x <@grid, [{"rows"}, {}], replicated={"rows"}> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @unordered(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{replicated axes are not ordered}}
  %0 = sdy.reshard %x <@grid, [{}, {}], replicated={"cols", "rows"}> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @mergeable(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{can be merged}}
  %0 = sdy.reshard %x <@grid, [{"cols":(1)2, "cols":(2)2}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @overlapping(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{overlapping sub-axes}}
  %0 = sdy.reshard %x <@grid, [{"cols":(1)4}, {"cols":(2)4}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @uneven(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{doesn't divide the size}}
  %0 = sdy.reshard %x <@grid, [{"cols":(1)3}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @unused(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{isn't used in operand and result mappings}}
  %0 = sdy.reshard %x <@grid, [{}, {}]> {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8, k=2}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @reused(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{cannot reuse factors}}
  %0 = sdy.reshard %x <@grid, [{}, {}]> {sdy.sharding_rule = #sdy.op_sharding_rule<([i, i])->([i, j]) {i=8, j=8}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @reduced(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{reduction factor cannot be in result}}
  %0 = sdy.reshard %x <@grid, [{}, {}]> {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} reduction={j}>} : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @barrier(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{cannot specify `BOTH`}}
  %0 = sdy.propagation_barrier %x allowed_direction=BOTH : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @shared(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{to have a single user}}
  %0 = sdy.data_flow_edge %x : tensor<8x8xf32>
  sdy.sharding_group %x group_id=0 : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @piece(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{Expected local shape}}
  sdy.manual_computation(%x) in_shardings=[<@grid, [{"rows"}, {}]>] out_shardings=[] manual_axes={"rows"} (%a: tensor<8x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @named(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{0'th block argument}}
  sdy.named_computation<"f">(%x) (%a: i1) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @unsharded(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{operand without sharding}}
  %0 = sdy.all_gather [{}, {}] %x out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @not_last(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows", "cols"}, {}]>}) {
  // expected-error @+1 {{can't apply gathering axis}}
  %0 = sdy.all_gather [{"rows"}, {}] %x out_sharding=<@grid, [{"cols"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @sliced(%x: tensor<8x8xf32>) {
  // expected-error @+1 {{doesn't match expected sharding}}
  %0 = sdy.all_slice [{"rows"}, {}] %x out_sharding=<@grid, [{}, {"rows"}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @moved(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {}]>}) {
  // expected-error @+1 {{target dimension 2 is out of range}}
  %0 = sdy.all_to_all [{"rows"}: 0->2] %x out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @permuted(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {}]>}) {
  // expected-error @+1 {{sharded size of result doesn't match}}
  %0 = sdy.collective_permute %x out_sharding=<@grid, [{"cols"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func @summed(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {}]>}) {
  // expected-error @+1 {{overlaps with operand dimension sharding}}
  %0 = sdy.all_reduce {"rows"} %x out_sharding=<@grid, [{"rows"}, {}]> : tensor<8x8xf32>
  return
}

// -----

sdy.mesh @grid = <["rows"=2, "cols"=8]>
func.func private @source() -> tensor<8xf32>
func.func @same_op_inside_and_out() {
  %0 = call @source() {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"rows"}]>]>} : () -> tensor<8xf32>
  // expected-note @+1 {{parent bounding this axis as manual}}
  sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={"rows"} () {
    // expected-error @+1 {{already bound by a parent}}
    %1 = func.call @source() {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"rows"}]>]>} : () -> tensor<8xf32>
    sdy.return
  } : () -> ()
  return
}
