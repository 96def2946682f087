// RELEASE: 16
// OLD: --convert-linalg-to-loops --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --convert-memref-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts
!image = memref<1x2x1x1x1xf32>
!filter = memref<2x3x1x1x1xf32>
!result = memref<1x2x3x1x1xf32>
memref.global "private" @image : !image = dense<[[[[[1.0]]], [[[10.0]]]]]>
memref.global "private" @filter : !filter =
    dense<[[[[[1.0]]], [[[2.0]]], [[[3.0]]]], [[[[4.0]]], [[[5.0]]], [[[6.0]]]]]>
memref.global "private" @result : !result = dense<0.5>
func.func @main() {
  %image = memref.get_global @image : !image
  %filter = memref.get_global @filter : !filter
  %result = memref.get_global @result : !result
  linalg.conv_2d_ngchw_fgchw ins(%image, %filter : !image, !filter) outs(%result : !result)
  affine.for %group = 0 to 2 {
    affine.for %feature = 0 to 3 {
      %x = affine.load %result[0, %group, %feature, 0, 0] : !result
      vector.print %x : f32
    }
  }
  return
}
