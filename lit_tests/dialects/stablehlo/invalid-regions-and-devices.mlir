// RUN: %errors --reference=torch-mlir

func.func @order_matters(%x: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{commutative binary-op}}
  %0 = stablehlo.reduce(%x init: %s) applies stablehlo.subtract across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @reduced_shape(%m: tensor<4x6xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<4xf32>'}}
  %0 = stablehlo.reduce(%m init: %s) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6xf32>
  return
}

// -----

func.func @narrower_sum(%i: tensor<3xi32>, %n: tensor<i32>) {
  // expected-error @+1 {{promotable from 'i32'}}
  %0 = "stablehlo.reduce"(%i, %n) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p: tensor<i8>, %q: tensor<i8>):
    %t = stablehlo.add %p, %q : tensor<i8>
    stablehlo.return %t : tensor<i8>
  }) : (tensor<3xi32>, tensor<i32>) -> tensor<i8>
  return
}

// -----

func.func @window_rank(%m: tensor<4x6xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{window-dimensions size (1)}}
  %0 = "stablehlo.reduce_window"(%m, %s) <{window_dimensions = array<i64: 1>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4x6xf32>
  return
}

// -----

func.func @value_for_each_window(%x: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{source-type to be 'tensor<2xf32>'}}
  %0 = "stablehlo.select_and_scatter"(%x, %x, %s) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.compare LT, %p, %q : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %t : tensor<i1>
  }, {
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<3xf32>, tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @comparator_adds(%x: tensor<3xf32>) {
  // expected-error @+1 {{comparator must return tensor<i1>}}
  %0 = "stablehlo.sort"(%x) ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @map_arity(%x: tensor<3xf32>) {
  // expected-error @+1 {{expects the computation to take}}
  %0 = "stablehlo.map"(%x) <{dimensions = array<i64: 0>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @unlike_branches(%go: tensor<i1>, %x: tensor<3xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{mismatched return types}}
  %0 = "stablehlo.if"(%go) ({stablehlo.return %x : tensor<3xf32>}, {stablehlo.return %i : tensor<3xi32>}) : (tensor<i1>) -> tensor<3xf32>
  return
}

// -----

func.func @loop_changes_type(%x: tensor<3xf32>, %go: tensor<i1>, %v: tensor<6xf32>) {
  // expected-error @+1 {{body block return types}}
  %0 = stablehlo.while(%carried = %x) : tensor<3xf32> cond {stablehlo.return %go : tensor<i1>} do {stablehlo.return %v : tensor<6xf32>}
  return
}

// -----

func.func @no_such_member(%t: tuple<tensor<f32>>) {
  // expected-error @+1 {{index 1 is out of bounds}}
  %0 = stablehlo.get_tuple_element %t[1] : (tuple<tensor<f32>>) -> tensor<f32>
  return
}

// -----

func.func @replica_twice(%x: tensor<3xf32>) {
  // expected-error @+1 {{replica id #0 seen more than once}}
  %0 = "stablehlo.all_gather"(%x) <{all_gather_dim = 0, replica_groups = dense<0> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @replica_left_out(%x: tensor<3xf32>) {
  // expected-error @+1 {{replica id #1 not seen}}
  %0 = "stablehlo.all_gather"(%x) <{all_gather_dim = 0, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @uneven_split(%x: tensor<3xf32>) {
  // expected-error @+1 {{to be a multiple of split_count (2)}}
  %0 = "stablehlo.all_to_all"(%x) <{split_dimension = 0, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @no_channel(%x: tensor<3xf32>) {
  // expected-error @+1 {{channel_id must be at least 1}}
  %0 = "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @no_mesh(%x: tensor<3xf32>) {
  // expected-error @+1 {{mesh symbol 'grid' not found}}
  %0 = "stablehlo.collective_broadcast"(%x) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @grid, axes = []>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @two_senders(%x: tensor<3xf32>) {
  // expected-error @+1 {{target #2 seen more than once}}
  %0 = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @wrong_way(%x: tensor<3xf32>, %k: !stablehlo.token) {
  // expected-error @+1 {{should be DEVICE_TO_HOST}}
  %0 = "stablehlo.send"(%x, %k) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>, is_host_transfer = true}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @no_token(%k: !stablehlo.token) {
  // expected-error @+1 {{and then one token}}
  %0 = "stablehlo.infeed"(%k) : (!stablehlo.token) -> tensor<3xf32>
  return
}

// -----

func.func @asynchronous_sum(%s: tensor<f32>) {
  // expected-error @+1 {{one collective or slice operation}}
  %0 = "stablehlo.async_start"(%s, %s) ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<f32>, tensor<f32>) -> !stablehlo.future<tensor<f32>>
  return
}

// -----

func.func @layout(%x: tensor<3xf32>) {
  // expected-error @+1 {{layout must be a permutation of [0, 1)}}
  stablehlo.custom_call @f(%x) {operand_layouts = [dense<1> : tensor<1xindex>], result_layouts = []} : (tensor<3xf32>) -> ()
  return
}

// -----

func.func @alias(%x: tensor<3xf32>) {
  // expected-error @+1 {{shapes mismatch in the output_operand_alias}}
  %0 = stablehlo.custom_call @f(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @typed_config() {
  // expected-error @+1 {{must be a string attribute}}
  stablehlo.custom_call @f() {backend_config = {}} : () -> ()
  return
}

// -----

func.func @buffer_from_nowhere() {
  // expected-error @+1 {{alias a buffer operand}}
  %0 = stablehlo.custom_call @f() : () -> memref<3xf32>
  return
}

// -----

func.func @plain_name() {
  // expected-error @+1 {{valid namespaced op name}}
  stablehlo.composite "relu" {decomposition = @plain_name} : () -> ()
  return
}

// -----

func.func @other_signature(%x: tensor<3xf32>) {
  // expected-error @+1 {{but decomposition has type}}
  %0 = stablehlo.composite "nn.relu" %x {decomposition = @other_signature} : (tensor<3xf32>) -> tensor<3xf32>
  return
}
