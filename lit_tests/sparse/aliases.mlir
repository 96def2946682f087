// RUN: %roundtrip

// Aliases are renamed by first use, equal ones merge, and they follow the maps.

//      CHECK:#map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT:#sparse = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, 4, 1)>) -> (d0 : dense), crdWidth = 16 }>
// CHECK-NEXT:#sparse1 = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>
// CHECK-NEXT:module {
// CHECK-NEXT:  func.func private @f(tensor<4xf32, #sparse>, tensor<?xi1, #sparse1>, tensor<?xi8, #sparse1>) attributes {shift = #map}
#width = 16
#window = #sparse_tensor<slice(1, 4, 1)>
#unused = #sparse_tensor.encoding<{ map = (i) -> (i : batch) }>
#vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#same = #sparse_tensor.encoding<{ map = (k) -> (k : compressed), posWidth = 0 }>
#sliced = #sparse_tensor.encoding<{ map = (i : #window) -> (i : dense), crdWidth = #width }>
func.func private @f(tensor<4xf32, #sliced>, tensor<?xi1, #vector>, tensor<?xi8, #same>)
    attributes {shift = affine_map<(i) -> (i + 1)>}
