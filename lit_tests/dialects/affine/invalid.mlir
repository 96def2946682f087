// RUN: %errors

func.func @apply_operands(%i: index) {
  // expected-error @+1 {{dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<(a) -> (a)>()[%i]
  return
}

// -----

func.func @apply_results(%i: index) {
  // expected-error @+1 {{mapping must produce one value}}
  %0 = affine.apply affine_map<(a) -> (a, a)>(%i)
  return
}

// -----

func.func @apply_symbol() {
  affine.for %a = 0 to 4 {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s] -> (s)>()[%a]
  }
  return
}

// -----

func.func @min_operands(%i: index, %j: index) {
  // expected-error @+1 {{operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(a) -> (a)>(%i, %j)
  return
}

// -----

func.func @max_of_nothing() {
  // expected-error @+1 {{affine map expect at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @delinearize_results(%i: index) {
  // expected-error @+1 {{should return an index for each basis element}}
  %0 = affine.delinearize_index %i into (2, 2) : index
  return
}

// -----

func.func @delinearize_zero(%i: index) {
  // expected-error @+1 {{no basis element may be statically non-positive}}
  %0 = affine.delinearize_index %i into (0) : index
  return
}

// -----

func.func @delinearize_operands(%i: index, %j: index) {
  // expected-error @+1 {{mismatch between dynamic and static basis}}
  %0 = "affine.delinearize_index"(%i, %j) <{static_basis = array<i64: 2>}> : (index, index) -> index
  return
}

// -----

func.func @linearize_basis(%i: index) {
  // expected-error @+1 {{should be passed a basis element for each index}}
  %0 = affine.linearize_index [%i] by (2, 2) : index
  return
}

// -----

func.func @load_rank(%buffer: memref<?x?xf32>, %i: index) {
  // expected-error @+1 {{affine map num results must equal memref rank}}
  %0 = affine.load %buffer[%i] : memref<?x?xf32>
  return
}

// -----

func.func @load_subscripts(%line: memref<?xf32>) {
  // expected-error @+1 {{expects as many subscripts as affine map inputs}}
  %0 = "affine.load"(%line) <{map = affine_map<(a) -> (a)>}> : (memref<?xf32>) -> f32
  return
}

// -----

func.func @load_result(%cell: memref<f32>) {
  // expected-error @+1 {{result type must match element type of memref}}
  %0 = "affine.load"(%cell) <{map = affine_map<() -> ()>}> : (memref<f32>) -> f64
  return
}

// -----

func.func @store_value(%d: f64, %cell: memref<f32>) {
  // expected-error @+1 {{must have the same type as memref element type}}
  "affine.store"(%d, %cell) <{map = affine_map<() -> ()>}> : (f64, memref<f32>) -> ()
  return
}

// -----

func.func @vector_elements(%line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{memref and vector types of the same elemental type}}
  %0 = affine.vector_load %line[%i] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @computed_dimension(%n: index, %line: memref<?xf32>) {
  affine.for %a = 0 to 4 {
    %0 = arith.addi %a, %n : index
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    %1 = affine.load %line[%0] : memref<?xf32>
  }
  return
}

// -----

func.func @carried_dimension(%i: index, %x: f32, %line: memref<?xf32>) {
  %0 = affine.for %a = 0 to 4 iter_args(%b = %i) -> index {
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    affine.store %x, %line[%b] : memref<?xf32>
    affine.yield %b : index
  }
  return
}

// -----

func.func @division_may_trap(%i: index, %n: index, %line: memref<?xf32>) {
  affine.for %a = 0 to 4 {
    %0 = arith.divui %i, %n : index
    // expected-error @+1 {{operand cannot be used as a symbol}}
    %1 = affine.load %line[symbol(%0)] : memref<?xf32>
  }
  return
}

// -----

func.func @varying_size() {
  affine.for %a = 0 to 4 {
    %c0 = arith.constant 0 : index
    %0 = memref.alloc(%a) : memref<?xf32>
    %1 = memref.dim %0, %c0 : memref<?xf32>
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %b = 0 to %1 {
    }
  }
  return
}

// -----

func.func @prefetch_direction(%line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{rw specifier has to be 'read' or 'write'}}
  affine.prefetch %line[%i], fetch, locality<1>, data : memref<?xf32>
  return
}

// -----

func.func @prefetch_cache(%line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{cache type has to be 'data' or 'instr'}}
  affine.prefetch %line[%i], read, locality<1>, code : memref<?xf32>
  return
}

// -----

func.func @prefetch_locality(%line: memref<?xf32>, %i: index) {
  // expected-error @+1 {{whose maximum value is 3}}
  affine.prefetch %line[%i], read, locality<4>, data : memref<?xf32>
  return
}

// -----

func.func @prefetch_index(%line: memref<?xf32>) {
  affine.for %a = 0 to 4 {
    %0 = "unknown.index"() : () -> index
    // expected-error @+1 {{index must be a valid dimension or symbol identifier}}
    affine.prefetch %line[%0], read, locality<1>, data : memref<?xf32>
  }
  return
}

// -----

func.func @dma_stride(%line: memref<?xf32>, %tag: memref<1xi32>, %n: index, %i: index) {
  // expected-error @+1 {{expected two stride related operands}}
  affine.dma_start %line[0], %line[1], %tag[0], %n, %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_types(%line: memref<?xf32>, %tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{expected three types}}
  affine.dma_start %line[0], %line[1], %tag[0], %n : memref<?xf32>, memref<?xf32>
  return
}

// -----

func.func @dma_tensor(%tensor: tensor<?x?xf32>, %line: memref<?xf32>, %tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{expected DMA source to be of memref type}}
  affine.dma_start %tensor[0, 0], %line[1], %tag[0], %n : tensor<?x?xf32>, memref<?xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_operands(%cell: memref<f32>, %n: index) {
  // expected-error @+1 {{incorrect number of operands}}
  "affine.dma_start"(%cell, %cell, %cell, %n, %n) {
    src_map = affine_map<() -> ()>, dst_map = affine_map<() -> ()>, tag_map = affine_map<() -> ()>
  } : (memref<f32>, memref<f32>, memref<f32>, index, index) -> ()
  return
}

// -----

func.func @dma_index_type(%tag: memref<1xi32>, %k: i32, %n: index) {
  // expected-error @+1 {{index to dma_wait must have 'index' type}}
  "affine.dma_wait"(%tag, %k, %n) {tag_map = affine_map<(a) -> (a)>} : (memref<1xi32>, i32, index) -> ()
  return
}

// -----

func.func @dma_index(%line: memref<?xf32>, %tag: memref<1xi32>, %n: index) {
  affine.for %a = 0 to 4 {
    %0 = arith.muli %a, %a : index
    // expected-error @+1 {{dst index must be a valid dimension or symbol identifier}}
    affine.dma_start %line[0], %line[%0], %tag[0], %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @two_bounds(%i: index, %j: index) {
  // expected-error @+1 {{expected only one loop bound operand}}
  affine.for %a = %i, %j to 4 {}
  return
}

// -----

func.func @bound_kind() {
  // expected-error @+1 {{expected valid affine map representation for loop bounds}}
  affine.for %a = 0 to [4] {}
  return
}

// -----

func.func @bound_dims() {
  // expected-error @+1 {{dim operand count and affine map dim count must match}}
  affine.for %a = 0 to affine_map<(a) -> (a)>() {}
  return
}

// -----

func.func @bound_without_min() {
  // expected-error @+1 {{requires 'min' prefix}}
  affine.for %a = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @bound_without_results() {
  // expected-error @+1 {{expected lower bound map to have at least one result}}
  affine.for %a = max affine_map<() -> ()>() to 4 {}
  return
}

// -----

func.func @missing_to() {
  // expected-error @+1 {{expected 'to' between bounds}}
  affine.for %a = 0 until 4 {}
  return
}

// -----

func.func @negative_step() {
  // expected-error @+1 {{expected step to be representable as a positive signed integer}}
  affine.for %a = 0 to 4 step -1 {}
  return
}

// -----

func.func @carried_types(%x: f32) {
  // expected-error @+1 {{mismatch between the number of loop-carried values and results}}
  %0:2 = affine.for %a = 0 to 4 iter_args(%b = %x) -> (f32, f32) {}
  return
}

// -----

func.func @loop_variable() {
  // expected-error @+1 {{expected body to have a single index argument}}
  "affine.for"() <{
    lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
    operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index
  }> ({
  ^bb0(%a: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @carried_count() {
  // expected-error @+1 {{different number of inits and region iter_args}}
  "affine.for"() <{
    lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
    operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index
  }> ({
  ^bb0(%a: index, %b: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @carried_type(%x: f32) {
  // expected-error @+1 {{0-th init and 0-th region iter_arg have different type}}
  %0 = "affine.for"(%x) <{
    lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
    operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index
  }> ({
  ^bb0(%a: index, %b: f64):
    affine.yield %x : f32
  }) : (f32) -> f32
  return
}

// -----

func.func @condition_symbols() {
  // expected-error @+1 {{symbol operand count and integer set symbol count must match}}
  affine.if affine_set<()[s] : (s >= 0)>() {}
  return
}

// -----

func.func @condition_operands() {
  // expected-error @+1 {{operand count and condition integer set dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(a) : (a >= 0)>}> ({ affine.yield }, {}) : () -> ()
  return
}

// -----

func.func @branch_arguments() {
  // expected-error @+1 {{region #0 should have no arguments}}
  affine.if affine_set<() : (0 == 0)>() { ^bb0(%a: index): }
  return
}

// -----

func.func @missing_else(%x: f32) {
  // expected-note @+2 {{region branch point}}
  // expected-error @+1 {{region branch point has 0 operands}}
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @yield_parent() {
  "unknown.holder"() ({
    // expected-error @+1 {{only terminates affine.if/for/parallel regions}}
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @yield_count(%x: f32) {
  affine.for %a = 0 to 4 {
    // expected-error @+1 {{must have same number of results as the yield operands}}
    affine.yield %x : f32
  }
  return
}

// -----

func.func @yield_type(%x: f32) {
  %0 = affine.for %a = 0 to 4 iter_args(%b = %x) -> f32 {
    // expected-error @+1 {{types mismatch between yield op and its parent}}
    affine.yield %a : index
  }
  return
}

// -----

func.func @parallel_counts() {
  // expected-error @+1 {{must all match}}
  affine.parallel (%a, %b) = (0) to (4, 4) {}
  return
}

// -----

func.func @parallel_step(%n: index) {
  // expected-error @+1 {{steps must be constant integers}}
  affine.parallel (%a) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @parallel_empty_bound() {
  // expected-error @+1 {{expected upper bound map to have at least one result}}
  affine.parallel (%a) = (0) to (min()) {}
  return
}

// -----

func.func @parallel_groups() {
  // expected-error @+1 {{expected lower bounds map to have 2 results}}
  "affine.parallel"() <{
    lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
    upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>,
    reductions = [], steps = [1]
  }> ({
  ^bb0(%a: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_symbol() {
  affine.parallel (%a) = (0) to (4) {
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.parallel (%b) = (0) to (symbol(%a)) {}
  }
  return
}

// -----

func.func @reduction_name(%x: f32) {
  // expected-error @+1 {{invalid reduction value: "sum"}}
  %0 = affine.parallel (%a) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @reduction_missing(%x: f32) {
  // expected-error @+1 {{a reduction must be specified for each output}}
  %0 = affine.parallel (%a) = (0) to (4) -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @reduction_type(%x: f32) {
  // expected-error @+1 {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%a) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @loop_may_not_end(%i: index, %j: index, %n: index) {
  affine.for %a = 0 to 4 {
    %0 = scf.for %b = %i to %j step %n iter_args(%c = %i) -> index { scf.yield %b : index }
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %b = 0 to %0 {}
  }
  return
}
