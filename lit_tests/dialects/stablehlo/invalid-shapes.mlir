// RUN: %errors --reference=torch-mlir

func.func @bits_of_floats(%x: tensor<3xf32>) {
  // expected-error @+1 {{operand #0 must be ranked tensor of bool or}}
  %0 = stablehlo.not %x : tensor<3xf32>
  return
}

// -----

func.func @other_element(%x: tensor<3xf32>) {
  // expected-error @+1 {{requires compatible types}}
  %0 = stablehlo.negate %x : (tensor<3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @beyond_the_bound(%x: tensor<3xf32>, %y: tensor<?xf32, #stablehlo.bounds<2>>) {
  // expected-error @+1 {{requires the same shape}}
  %0 = stablehlo.add %x, %y : (tensor<3xf32>, tensor<?xf32, #stablehlo.bounds<2>>) -> tensor<3xf32>
  return
}

// -----

func.func @bound_on_a_static_size() {
  // expected-error @+1 {{Static dimension 0 cannot have a bound}}
  %0 = stablehlo.iota dim = 0 : tensor<3xf32, #stablehlo.bounds<4>>
  return
}

// -----

func.func @too_few_types(%x: tensor<3xf32>) {
  // expected-error @+1 {{2 operands present, but expected 1}}
  %0 = stablehlo.add %x, %x : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @half_quantized(%x: tensor<3xf32>, %q: tensor<3x!quant.uniform<i8:f32, 0.5:2>>) {
  // expected-error @+1 {{requires the same element type}}
  %0 = stablehlo.add %x, %q : (tensor<3xf32>, tensor<3x!quant.uniform<i8:f32, 0.5:2>>) -> tensor<3x!quant.uniform<i8:f32, 0.5:2>>
  return
}

// -----

func.func @axis_is_lost(%q: tensor<3x!quant.uniform<i8:f32, 0.5:2>>, %pa: tensor<3x!quant.uniform<i8:f32:0, {0.5, 1.0, 2.0}>>) {
  // expected-error @+1 {{quantized along the same axis}}
  %0 = stablehlo.add %q, %pa : (tensor<3x!quant.uniform<i8:f32, 0.5:2>>, tensor<3x!quant.uniform<i8:f32:0, {0.5, 1.0, 2.0}>>) -> tensor<3x!quant.uniform<i8:f32, 0.5:2>>
  return
}

// -----

func.func @other_expressed_type(%x: tensor<3xf32>) {
  // expected-error @+1 {{Expressed type of result}}
  %0 = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f16, 0.5>>
  return
}

// -----

func.func @rescaled_by_reshaping(%q: tensor<3x!quant.uniform<i8:f32, 0.5:2>>) {
  // expected-error @+1 {{same quantization scale}}
  %0 = stablehlo.reshape %q : (tensor<3x!quant.uniform<i8:f32, 0.5:2>>) -> tensor<3x!quant.uniform<i8:f32, 0.25>>
  return
}

// -----

func.func @unlike_comparands(%x: tensor<3xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{compatible element types}}
  %0 = stablehlo.compare EQ, %x, %i : (tensor<3xf32>, tensor<3xi32>) -> tensor<3xi1>
  return
}

// -----

func.func @condition_of_another_shape(%b: tensor<3xi1>, %v: tensor<6xf32>) {
  // expected-error @+1 {{to have compatible shapes}}
  %0 = stablehlo.select %b, %v, %v : tensor<3xi1>, tensor<6xf32>
  return
}

// -----

func.func @float_format(%x: tensor<3xf32>) {
  // expected-error @+1 {{in format e#m#}}
  %0 = stablehlo.reduce_precision %x, format = half : tensor<3xf32>
  return
}

// -----

func.func @tolerance_without_its_mode(%x: tensor<3xf32>) {
  // expected-error @+1 {{must be all zero}}
  %0 = stablehlo.log %x {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<3xf32>
  return
}

// -----

func.func @constant_of_another_type() {
  // expected-error @+1 {{incompatible with return type}}
  %0 = "stablehlo.constant"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xf32>
  return
}

// -----

func.func @iota_dimension() {
  // expected-error @+1 {{iota_dimension to be in range [0, 1)}}
  %0 = stablehlo.iota dim = 1 : tensor<3xf32>
  return
}

// -----

func.func @given_shape() {
  %c = stablehlo.constant dense<[4, 5]> : tensor<2xi64>
  // expected-error @+1 {{output shape [4, 5] is incompatible}}
  %0 = stablehlo.dynamic_iota %c, dim = 0 : (tensor<2xi64>) -> tensor<4x6xf32>
  return
}

// -----

func.func @normal_integers(%n: tensor<i32>, %l: tensor<2xi64>) {
  // expected-error @+1 {{must be floats}}
  %0 = stablehlo.rng %n, %n, %l, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<?x?xi32>
  return
}

// -----

func.func @stretched(%x: tensor<3xf32>) {
  // expected-error @+1 {{is not equal to 1 or size of result}}
  %0 = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xf32>) -> tensor<4x6xf32>
  return
}

// -----

func.func @elements_are_lost(%m: tensor<4x6xf32>) {
  // expected-error @+1 {{number of output elements (3)}}
  %0 = stablehlo.reshape %m : (tensor<4x6xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @bits_are_lost(%x: tensor<3xf32>) {
  // expected-error @+1 {{to have shape [3, 4]}}
  %0 = stablehlo.bitcast_convert %x : (tensor<3xf32>) -> tensor<3x2xi8>
  return
}

// -----

func.func @no_permutation(%a: tensor<4x4xf32>) {
  // expected-error @+1 {{duplicated dimension from permutation: 0}}
  %0 = stablehlo.transpose %a, dims = [0, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @ragged_concatenation(%m: tensor<4x6xf32>, %a: tensor<4x4xf32>) {
  // expected-error @+1 {{apart from dimension 0}}
  %0 = stablehlo.concatenate %m, %a, dim = 0 : (tensor<4x6xf32>, tensor<4x4xf32>) -> tensor<8x?xf32>
  return
}

// -----

func.func @slice_past_the_end(%x: tensor<3xf32>) {
  // expected-error @+1 {{limit index in dimension 0 to be in range [0, 3]}}
  %0 = stablehlo.slice %x [1:4] : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @slice_rounds_up(%x: tensor<3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<2xf32>'}}
  %0 = stablehlo.slice %x [0:3:2] : (tensor<3xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @missing_index(%m: tensor<4x6xf32>, %n: tensor<i32>) {
  // expected-error @+1 {{number of start indices (1)}}
  %0 = stablehlo.dynamic_slice %m, %n, sizes = [1, 1] : (tensor<4x6xf32>, tensor<i32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @large_update(%x: tensor<3xf32>, %v: tensor<6xf32>, %n: tensor<i32>) {
  // expected-error @+1 {{size of the update in dimension 0}}
  %0 = stablehlo.dynamic_update_slice %x, %v, %n : (tensor<3xf32>, tensor<6xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @padded_away(%x: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{negative size}}
  %0 = stablehlo.pad %x, %s, low = [-4], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @wide_collapsed_slice(%m: tensor<4x6xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{to be <= 1, but got 2}}
  %0 = "stablehlo.gather"(%m, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 5>}> : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @index_vector(%m: tensor<4x6xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{start_index_map size (2)}}
  %0 = "stablehlo.gather"(%m, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @gathered_shape(%m: tensor<4x6xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<3x5xf32>'}}
  %0 = "stablehlo.gather"(%m, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @field_given_twice(%m: tensor<4x6xf32>, %i: tensor<3xi32>) {
  // expected-error @+1 {{duplicated `offset_dims` entry}}
  %0 = "stablehlo.gather"(%m, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], offset_dims = [1]>, slice_sizes = array<i64: 1, 5>}> : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<3x5xf32>
  return
}

// -----

func.func @update_for_each_index(%x: tensor<3xf32>, %i: tensor<3xi32>, %v: tensor<6xf32>) {
  // expected-error @+1 {{scatter dimensions of the updates}}
  %0 = "stablehlo.scatter"(%x, %i, %v) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %t = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<3xf32>, tensor<3xi32>, tensor<6xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @contracted_sizes(%m: tensor<4x6xf32>, %x: tensor<3xf32>) {
  // expected-error @+1 {{contracting dimension sizes must match}}
  %0 = stablehlo.dot %m, %x : (tensor<4x6xf32>, tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @batched_and_contracted(%a: tensor<4x4xf32>) {
  // expected-error @+1 {{duplicated dimension from lhs_batching_dimensions and}}
  %0 = stablehlo.dot_general %a, %a, batching_dims = [0] x [0], contracting_dims = [0] x [1] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @shifted_weights(%x: tensor<3xf32>, %q: tensor<3x!quant.uniform<i8:f32, 0.5:2>>) {
  // expected-error @+1 {{Zero points of rhs should be 0}}
  %0 = stablehlo.dot_general %x, %q, contracting_dims = [0] x [0] : (tensor<3xf32>, tensor<3x!quant.uniform<i8:f32, 0.5:2>>) -> tensor<f32>
  return
}

// -----

func.func @unknown_algorithm(%x: tensor<3xf32>) {
  // expected-error @+1 {{not known to be supported}}
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f16, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return
}

// -----

func.func @kernel_letters(%img: tensor<2x9x4xf32>, %w: tensor<6x2x3xf32>) {
  // expected-error @+1 {{expected each of i, o, 0 once}}
  %0 = stablehlo.convolution(%img, %w) dim_numbers = [b, 0, f]x[b, f, 0]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<2x7x6xf32>
  return
}

// -----

func.func @ungrouped_features(%img: tensor<2x9x4xf32>, %w: tensor<6x2x3xf32>) {
  // expected-error @+1 {{kernel's input features (2)}}
  %0 = stablehlo.convolution(%img, %w) dim_numbers = [b, 0, f]x[o, i, 0]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<2x7x6xf32>
  return
}

// -----

func.func @standing_window(%img: tensor<2x9x4xf32>, %w: tensor<6x2x3xf32>) {
  // expected-error @+1 {{window_strides to be positive}}
  %0 = stablehlo.convolution(%img, %w) dim_numbers = [b, 0, f]x[o, i, 0]->[b, 0, f], window = {stride = [0]} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<2x7x6xf32>
  return
}

// -----

func.func @convolved_shape(%img: tensor<2x9x4xf32>, %w: tensor<6x2x3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<2x4x6xf32>'}}
  %0 = stablehlo.convolution(%img, %w) dim_numbers = [b, 0, f]x[o, i, 0]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<2x7x6xf32>
  return
}

// -----

func.func @oblong_matrix(%m: tensor<4x6xf32>) {
  // expected-error @+1 {{must have equal size}}
  %0 = stablehlo.cholesky %m : tensor<4x6xf32>
  return
}

// -----

func.func @fft_of_reals(%x: tensor<3xf32>) {
  // expected-error @+1 {{FFT requires complex}}
  %0 = stablehlo.fft %x, type = FFT, length = [3] : (tensor<3xf32>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @scale_for_each_feature(%m: tensor<4x6xf32>, %v: tensor<6xf32>) {
  // expected-error @+1 {{single-dimensional operands}}
  %0:3 = "stablehlo.batch_norm_training"(%m, %v, %v) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>) -> (tensor<4x6xf32>, tensor<6xf32>, tensor<6xf32>)
  return
}
