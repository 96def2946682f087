// RUN: %roundtrip

// vector.contract once took masks, and their types may still follow those of the factors.

#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}

// CHECK:    %0 = vector.contract {{.*}} %arg0, %arg0, %arg1 : vector<4xf32>, vector<4xf32> into f32
func.func @further_types(%v: vector<4xf32>, %sum: f32) {
  %0 = vector.contract #dot %v, %v, %sum : vector<4xf32>, vector<4xf32>, vector<4xi1>, i8 into f32
  return
}
