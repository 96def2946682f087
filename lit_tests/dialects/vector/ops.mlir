// RUN: %roundtrip

#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0) -> ()>
#map5 = affine_map<(d0, d1) -> (d1, d0)>
#map6 = affine_map<(d0, d1) -> (0)>

func.func @reductions(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<i32>, %arg3: vector<2x4xf32>) {
  %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
  %1 = vector.reduction <maxnumf>, %arg0, %arg1 fastmath<nnan,ninf> : vector<4xf32> into f32
  %2 = vector.reduction <xor>, %arg2 : vector<i32> into i32
  %3 = vector.multi_reduction <mul>, %arg3, %arg0 [0] : vector<2x4xf32> to vector<4xf32>
  %4 = vector.multi_reduction <minimumf>, %arg3, %arg1 {note} [0, 1] : vector<2x4xf32> to f32
  %dest, %accumulated_value = vector.scan <add>, %arg3, %arg0 {inclusive = true, reduction_dim = 0 : i64} : vector<2x4xf32>, vector<4xf32>
  %5 = vector.fma %arg0, %arg0, %arg0 : vector<4xf32>
  return
}

func.func @products(%arg0: vector<2x4xf32>, %arg1: vector<4xf32>, %arg2: vector<2xf32>, %arg3: f32, %arg4: vector<[4]xf32>) {
  %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %1 = vector.contract {indexing_maps = [#map3, #map3, #map4], iterator_types = ["reduction"], kind = #vector.kind<maximumf>} %arg1, %arg1, %arg3 {note} : vector<4xf32>, vector<4xf32> into f32
  %2 = vector.outerproduct %arg2, %arg4 : vector<2xf32>, vector<[4]xf32>
  %3 = vector.outerproduct %arg2, %arg1, %arg0 {kind = #vector.kind<mul>} : vector<2xf32>, vector<4xf32>
  %4 = vector.outerproduct %arg1, %arg3, %arg1 {kind = #vector.kind<add>} : vector<4xf32>, f32
  return
}

func.func @elements(%arg0: vector<2x4xf32>, %arg1: index, %arg2: vector<f32>) {
  %0 = vector.extract %arg0[1, %arg1] : f32 from vector<2x4xf32>
  %1 = vector.extract %arg0[-1] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.extract %arg2[] : f32 from vector<f32>
  %3 = vector.extract %arg0[0, 0] : vector<1xf32> from vector<2x4xf32>
  %4 = vector.insert %0, %arg0 [%arg1, 3] : f32 into vector<2x4xf32>
  %5 = vector.insert %1, %arg0 [0] : vector<4xf32> into vector<2x4xf32>
  %6:4 = vector.to_elements %1 : vector<4xf32>
  %7 = vector.from_elements %6#3, %6#0 : vector<2xf32>
  %8 = vector.step : vector<[4]xindex>
  %vscale = vector.vscale
  return
}

func.func @slices(%arg0: vector<2x4xf32>, %arg1: vector<2xf32>, %arg2: vector<[4]xf32>) {
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %1 = vector.insert_strided_slice %arg1, %arg0 {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  %2 = vector.scalable.extract %arg2[2] : vector<2xf32> from vector<[4]xf32>
  %3 = vector.scalable.insert %2, %arg2[6] : vector<2xf32> into vector<[4]xf32>
  return
}

func.func @shuffles(%arg0: f32, %arg1: vector<1xf32>, %arg2: vector<2xf32>, %arg3: vector<4xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<f32>
  %1 = vector.broadcast %arg1 : vector<1xf32> to vector<2x[4]xf32>
  %2 = vector.shuffle %arg2, %arg3 [5, -1, 0] : vector<2xf32>, vector<4xf32>
  %3 = vector.shuffle %0, %0 [1, 0] : vector<f32>, vector<f32>
  %4 = vector.interleave %0, %0 : vector<f32> -> vector<2xf32>
  %res1, %res2 = vector.deinterleave %1 : vector<2x[4]xf32> -> vector<2x[2]xf32>
  %5 = vector.transpose %1, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  return
}

func.func @casts(%arg0: vector<2x4xf32>, %arg1: memref<2x4xf32>) {
  %0 = vector.shape_cast %arg0 : vector<2x4xf32> to vector<8xf32>
  %1 = vector.bitcast %arg0 : vector<2x4xf32> to vector<2x2xindex>
  %2 = vector.type_cast %arg1 : memref<2x4xf32> to memref<2xvector<4xf32>>
  return
}

func.func @memory(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: memref<8xf32, strided<[2]>>, %arg4: memref<?x?xvector<4xf32>>, %arg5: vector<4xi1>, %arg6: tensor<?x?xf32>, %arg7: vector<4xi32>) {
  %0 = vector.load %arg0[%arg1, %arg2] : memref<?x?xf32>, vector<4xf32>
  %1 = vector.load %arg3[%arg1] {alignment = 16 : i64, nontemporal = true} : memref<8xf32, strided<[2]>>, vector<1xf32>
  vector.store %0, %arg4[%arg1, %arg2] : memref<?x?xvector<4xf32>>, vector<4xf32>
  %2 = vector.maskedload %arg0[%arg1, %arg2], %arg5, %0 : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %arg0[%arg1, %arg2], %arg5, %0 {alignment = 4 : i64} : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.expandload %arg0[%arg1, %arg2], %arg5, %0 : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %arg0[%arg1, %arg2], %arg5, %0 : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %4 = vector.gather %arg6[%arg1, %arg2] [%arg7], %arg5, %0 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %arg0[%arg1, %arg2] [%arg7], %arg5, %0 : memref<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %5 = vector.scatter %arg6[%arg1, %arg2] [%arg7], %arg5, %0 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  return
}

func.func @transfers(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: f32, %arg4: tensor<?x?xf32>, %arg5: vector<4x2xi1>, %arg6: vector<1xi1>, %arg7: memref<?x?xvector<4xf32>>, %arg8: vector<f32>, %arg9: memref<f32>, %arg10: vector<4xi1>) {
  %0 = vector.transfer_read %arg0[%arg1, %arg2], %arg3 : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %arg4[%arg1, %arg2], %arg3, %arg5 {in_bounds = [true, false], permutation_map = #map5} : tensor<?x?xf32>, vector<2x4xf32>
  %2 = vector.transfer_read %arg0[%arg1, %arg2], %arg3, %arg6 {permutation_map = #map6} : memref<?x?xf32>, vector<4xf32>
  %3 = vector.transfer_read %arg7[%arg1, %arg2], %0 : memref<?x?xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %arg8, %arg9[] : vector<f32>, memref<f32>
  %4 = vector.transfer_write %0, %arg4[%arg1, %arg2], %arg10 {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  return
}

func.func @masks(%arg0: index, %arg1: vector<4xf32>, %arg2: memref<?xf32>, %arg3: f32, %arg4: vector<2xf32>, %arg5: vector<[4]xf32>, %arg6: vector<2x4xi1>, %arg7: vector<2x4xf32>, %arg8: vector<4xi32>) {
  %0 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %1 = vector.create_mask %arg0 : vector<4xi1>
  %2 = vector.mask %1 { vector.reduction <add>, %arg1 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %3 = vector.mask %1, %arg1 { vector.transfer_read %arg2[%arg0], %arg3 : memref<?xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
  vector.mask %1 { vector.transfer_write %arg1, %arg2[%arg0] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %4 = vector.mask %1 { vector.yield %arg1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %1 { vector.yield } : vector<4xi1>
  %5 = vector.mask %0 { vector.outerproduct %arg4, %arg5 : vector<2xf32>, vector<[4]xf32> } : vector<2x[4]xi1> -> vector<2x[4]xf32>
  %6 = vector.mask %arg6 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg7, %arg1, %arg4 : vector<2x4xf32>, vector<4xf32> into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  %7 = vector.mask %arg6 { vector.multi_reduction <add>, %arg7, %arg1 [0] : vector<2x4xf32> to vector<4xf32> } : vector<2x4xi1> -> vector<4xf32>
  %8 = vector.mask %1 { vector.gather %arg2[%arg0] [%arg8], %1, %arg1 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

func.func @printing(%arg0: vector<4xf32>, %arg1: index) {
  vector.print
  vector.print %arg0 : vector<4xf32>
  vector.print %arg1 : index punctuation <comma>
  vector.print punctuation <open> {note}
  vector.print str "done\0A"
  return
}
