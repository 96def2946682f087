// RUN: %roundtrip

#map = affine_map<(d0, d1) -> (d1, d0)>
func.func private @integers(i0, i1, si7, ui64, i20000, index)
func.func private @floats(f4E2M1FN, f8E4M3FN, f8E8M0FNU, bf16, f16, tf32, f32, f64, f80, f128)
func.func private @composite(none, complex<i8>, tuple<>, tuple<i1, tuple<f32>>, () -> (), (i1) -> (() -> i1))
func.func private @tensors(tensor<f32>, tensor<0x?x8xf32>, tensor<*xcomplex<f64>>, tensor<2xvector<3xi1>, "tag">)
func.func private @vectors(vector<f32>, vector<4x[8]xindex>, vector<2x!llvm.ptr>)
func.func private @memrefs(memref<f32>, memref<*xf32, 3>, memref<2x?xf32, #map, "fast">, memref<2xmemref<i1>, 1 : i8>)
func.func private @strides(memref<2x?xf32, strided<[?, -1], offset: ?>>, memref<f32, strided<[], offset: 4>>)
func.func private @opaque(!demo.plain, !demo.pair<a -> b, "<">, !demo<two words>)

// -----

!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i8>
func.func private @a_long_tuple_gets_an_alias(!tuple)
