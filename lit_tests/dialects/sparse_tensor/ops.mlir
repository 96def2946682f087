// RUN: %roundtrip

#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : batch, d1 : compressed) }>
#sparse1 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed), posWidth = 32, crdWidth = 16 }>
#sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>
#sparse3 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton(soa)) }>
func.func @buffers(%arg0: tensor<7xi32>, %arg1: tensor<5xi16>, %arg2: tensor<5xf32>, %arg3: tensor<2xindex>, %arg4: tensor<5x2xindex>, %arg5: tensor<5xindex>, %arg6: tensor<3x8xf32, #sparse>) {
  %0 = sparse_tensor.assemble (%arg0, %arg1), %arg2 : (tensor<7xi32>, tensor<5xi16>), tensor<5xf32> to tensor<6x9xf32, #sparse1>
  %1 = sparse_tensor.assemble (%arg3, %arg4), %arg2 {note} : (tensor<2xindex>, tensor<5x2xindex>), tensor<5xf32> to tensor<6x9xf32, #sparse2>
  %2 = sparse_tensor.assemble (%arg3, %arg5, %arg5), %arg2 : (tensor<2xindex>, tensor<5xindex>, tensor<5xindex>), tensor<5xf32> to tensor<6x9xf32, #sparse3>
  %ret_levels:2, %ret_values, %lvl_lens:2, %val_len = sparse_tensor.disassemble %0 : tensor<6x9xf32, #sparse1> out_lvls(%arg0, %arg1 : tensor<7xi32>, tensor<5xi16>) out_vals(%arg2 : tensor<5xf32>) -> (tensor<7xi32>, tensor<5xi16>), tensor<5xf32>, (i32, tensor<i64>), index
  %3 = sparse_tensor.positions %0 {level = 1 : index} : tensor<6x9xf32, #sparse1> to memref<?xi32>
  %4 = sparse_tensor.coordinates %0 {level = 1 : index} : tensor<6x9xf32, #sparse1> to memref<?xi16>
  %5 = sparse_tensor.coordinates %1 {level = 1 : index} : tensor<6x9xf32, #sparse2> to memref<?xindex, strided<[?], offset: ?>>
  %6 = sparse_tensor.coordinates %2 {level = 1 : index} : tensor<6x9xf32, #sparse3> to memref<?xindex>
  %7 = sparse_tensor.coordinates_buffer %1 : tensor<6x9xf32, #sparse2> to memref<?xindex>
  %8 = sparse_tensor.values %arg6 : tensor<3x8xf32, #sparse> to memref<3x?xf32>
  %9 = sparse_tensor.number_of_entries %0 : tensor<6x9xf32, #sparse1>
  return
}

// -----

#sparse = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, ?, 2)>) -> (d0 : compressed) }>
#sparse1 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique, nonordered), d1 : singleton(nonordered)) }>
#sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed), posWidth = 32, crdWidth = 16 }>
#sparse3 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 floordiv 2 : dense, d1 floordiv 3 : compressed, d0 mod 2 : dense, d1 mod 3 : dense) }>
#sparse4 = #sparse_tensor.encoding<{ map = (d0, d1, d2, d3) -> (d0 : dense, d1 : compressed, d2 : dense, d3 : dense) }>
#sparse5 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>
func.func @whole_tensors(%arg0: i64, %arg1: index, %arg2: tensor<6x9xf64>, %arg3: tensor<?xf32, #sparse>, %arg4: tensor<6x9xf32, #sparse1>) {
  %0 = sparse_tensor.new %arg0 : i64 to tensor<6x9xf32, #sparse2>
  %1 = sparse_tensor.convert %arg2 : tensor<6x9xf64> to tensor<6x?xf32, #sparse3>
  %2 = sparse_tensor.reinterpret_map %1 : tensor<6x?xf32, #sparse3> to tensor<3x?x2x3xf32, #sparse4>
  %3 = sparse_tensor.reorder_coo  heap_sort %arg4 : tensor<6x9xf32, #sparse1> to tensor<6x9xf32, #sparse5>
  %4 = sparse_tensor.concatenate %0, %3 {dimension = 1 : index} : tensor<6x9xf32, #sparse2>, tensor<6x9xf32, #sparse5> to tensor<?x18xf32>
  %5 = sparse_tensor.slice.offset %arg3 at 0 : tensor<?xf32, #sparse>
  %6 = sparse_tensor.slice.stride %arg3 at 0 : tensor<?xf32, #sparse>
  %7 = sparse_tensor.lvl {note} %0, %arg1 : tensor<6x9xf32, #sparse2>
  %8:4 = sparse_tensor.crd_translate  dim_to_lvl[%arg1, %7] as #sparse3 : index, index, index, index
  %9:2 = sparse_tensor.crd_translate  lvl_to_dim[%8#0, %8#1, %8#2, %8#3] as #sparse3 : index, index
  %10 = sparse_tensor.has_runtime_library
  sparse_tensor.out %0, %arg0 : tensor<6x9xf32, #sparse2>, i64
  sparse_tensor.print %0 : tensor<6x9xf32, #sparse2>
  return
}

// -----

#map = affine_map<(d0, d1) -> (d1, d0)>
#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
#sparse1 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, ?, 2)>) -> (d0 : compressed) }>
#sparse2 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed), posWidth = 32, crdWidth = 16 }>
func.func @specifiers(%arg0: index) attributes {kind = #sparse_tensor<kind val_mem_sz>} {
  %0 = sparse_tensor.storage_specifier.init : !sparse_tensor.storage_specifier<#sparse>
  %1 = sparse_tensor.storage_specifier.init with %0 : from !sparse_tensor.storage_specifier<#sparse> to !sparse_tensor.storage_specifier<#sparse1>
  %2 = sparse_tensor.storage_specifier.get %0  val_mem_sz : !sparse_tensor.storage_specifier<#sparse>
  %3 = sparse_tensor.storage_specifier.get %0  pos_mem_sz at 1 : !sparse_tensor.storage_specifier<#sparse>
  %4 = sparse_tensor.storage_specifier.get %1  dim_offset at 0 : !sparse_tensor.storage_specifier<#sparse1>
  %5 = sparse_tensor.storage_specifier.set %0  val_mem_sz with %arg0 : !sparse_tensor.storage_specifier<#sparse>
  %6 = sparse_tensor.storage_specifier.set %0  crd_mem_sz at 1 with %arg0 : !sparse_tensor.storage_specifier<#sparse>
  %7 = sparse_tensor.storage_specifier.set %0  lvl_sz at 0 with %arg0 : !sparse_tensor.storage_specifier<#sparse>
  %8 = sparse_tensor.storage_specifier.set %1  dim_stride at 0 with %arg0 : !sparse_tensor.storage_specifier<#sparse1>
  return
}
func.func @insertion(%arg0: tensor<6x9xf32, #sparse2>, %arg1: index, %arg2: f32) {
  %values, %filled, %added, %count = sparse_tensor.expand %arg0 : tensor<6x9xf32, #sparse2> to memref<?xf32>, memref<?xi1>, memref<?xindex>
  %0 = sparse_tensor.compress %values, %filled, %added, %count into %arg0[%arg1] : memref<?xf32>, memref<?xi1>, memref<?xindex>, tensor<6x9xf32, #sparse2>
  %1 = sparse_tensor.load %0 hasInserts : tensor<6x9xf32, #sparse2>
  %2 = sparse_tensor.load %1 : tensor<6x9xf32, #sparse2>
  %outBuffer, %newSize = sparse_tensor.push_back %arg1, %values, %arg2 : index, memref<?xf32>, f32
  %outBuffer_0, %newSize_1 = sparse_tensor.push_back inbounds %arg1, %outBuffer, %arg2, %arg1 : index, memref<?xf32>, f32, index
  sparse_tensor.sort  quick_sort %arg1, %added {perm_map = #map} : memref<?xindex>
  sparse_tensor.sort  insertion_sort_stable %arg1, %added jointly %values, %filled {ny = 1 : index, perm_map = #map} : memref<?xindex> jointly memref<?xf32>, memref<?xi1>
  return
}

// -----

func.func @semirings(%arg0: f32, %arg1: i8, %arg2: i1) {
  %0 = sparse_tensor.binary %arg0, %arg1 : f32, i8 to f32
   overlap = {
  ^bb0(%arg3: f32, %arg4: i8):
    sparse_tensor.yield %arg3 : f32
  }
   left = identity
   right = {
  ^bb0(%arg3: i8):
    sparse_tensor.yield %arg0 : f32
  }
  %1 = sparse_tensor.binary %arg1, %arg0 : {note} i8, f32 to f32
   overlap = {
  }
   left = {
  }
   right = identity
  %2 = sparse_tensor.unary %arg0 : f32 to f32
   present = {
  ^bb0(%arg3: f32):
    sparse_tensor.yield %arg3 : f32
  }
   absent = {
  }
  %3 = sparse_tensor.unary %arg0 : f32 to i8
   present = {
  }
   absent = {
    %c1_i8 = arith.constant 1 : i8
    sparse_tensor.yield %c1_i8 : i8
  }
  %4 = sparse_tensor.reduce %arg0, %0, %1 : f32 {
  ^bb0(%arg3: f32, %arg4: f32):
    sparse_tensor.yield %arg4 : f32
  }
  %5 = sparse_tensor.select %arg0 : f32 {
  ^bb0(%arg3: f32):
    sparse_tensor.yield %arg2 : i1
  }
  return
}

// -----

#map = affine_map<(d0, d1) -> (d1, d0)>
#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>
func.func @loops(%arg0: tensor<6x9xf32, #sparse>, %arg1: f32, %arg2: i8) {
  sparse_tensor.foreach in %arg0 {order = #map} : tensor<6x9xf32, #sparse> do {
  ^bb0(%arg3: index, %arg4: index, %arg5: f32):
  }
  %0 = sparse_tensor.foreach in %arg0 init(%arg1) : tensor<6x9xf32, #sparse>, f32 -> f32 do {
  ^bb0(%arg3: index, %arg4: index, %arg5: f32, %arg6: f32):
    sparse_tensor.yield %arg5 : f32
  }
  %1 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 : tensor<6x9xf32, #sparse> -> !sparse_tensor.iter_space<#sparse, lvls = 0>
  %2 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 to 2 : tensor<6x9xf32, #sparse> -> !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>
  sparse_tensor.iterate %arg3 in %1 : !sparse_tensor.iter_space<#sparse, lvls = 0>  {
    %5 = sparse_tensor.extract_iteration_space %arg0 at %arg3 lvls = 1 : tensor<6x9xf32, #sparse>, !sparse_tensor.iterator<#sparse, lvls = 0> -> !sparse_tensor.iter_space<#sparse, lvls = 1>
  }
  %3:2 = sparse_tensor.iterate %arg6 in %2 at(_, %arg5) iter_args(%arg3 = %arg1, %arg4 = %arg2) : !sparse_tensor.iter_space<#sparse, lvls = 0 to 2>  -> (f32, i8) {
    %5 = sparse_tensor.extract_value %arg0 at %arg6 : tensor<6x9xf32, #sparse>, !sparse_tensor.iterator<#sparse, lvls = 0 to 2>
    sparse_tensor.yield %5, %arg4 : f32, i8
  }
  sparse_tensor.coiterate (%1, %1) : (!sparse_tensor.iter_space<#sparse, lvls = 0>, !sparse_tensor.iter_space<#sparse, lvls = 0>)
  case %arg3, _ {
  }
  %4 = sparse_tensor.coiterate (%1, %1) at(%arg4) iter_args(%arg3 = %arg1) : (!sparse_tensor.iter_space<#sparse, lvls = 0>, !sparse_tensor.iter_space<#sparse, lvls = 0>) -> f32
  case %arg5, %arg6 {
    sparse_tensor.yield %arg3 : f32
  }
  case _, %arg5 {
    sparse_tensor.yield %arg1 : f32
  }
  return
}
