// RUN: %errors --reference=torch-mlir

func.func @unlike_elements(%x: tensor<3xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{mismatched operand types}}
  %0 = chlo.broadcast_add %x, %i : (tensor<3xf32>, tensor<3xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @broadcast_shape(%v: tensor<6xf32>, %m: tensor<4x6xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<4x6xf32>'}}
  %0 = chlo.broadcast_multiply %v, %m : (tensor<6xf32>, tensor<4x6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @filled_with_another_type(%x: tensor<3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<3xi32>'}}
  %0 = "chlo.constant_like"(%x) <{value = 1 : i32}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @too_few_to_choose(%x: tensor<3xf32>) {
  // expected-error @+1 {{last dimension must be at least 6}}
  %0:2 = chlo.top_k(%x, k = 6) : tensor<3xf32> -> (tensor<6xf32>, tensor<6xi32>)
  return
}

// -----

func.func @step_of_another_type(%i: tensor<3xi32>, %s: tensor<f32>) {
  // expected-error @+1 {{expects the body to take}}
  %0 = chlo.scan(%i) inits (%s) dimension=0 {
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  } : (tensor<3xi32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @no_group_dimension(%m: tensor<4x6xf32>, %v: tensor<6xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{number of rhs group dimensions (0)}}
  %0 = "chlo.ragged_dot"(%m, %v, %i) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0]>}> : (tensor<4x6xf32>, tensor<6xf32>, tensor<3xi32>) -> tensor<4xf32>
  return
}
