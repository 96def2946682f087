// RELEASE: 14
// OLD: --convert-linalg-to-loops --lower-affine --convert-scf-to-std --convert-vector-to-llvm --convert-memref-to-llvm --convert-arith-to-llvm --convert-std-to-llvm --reconcile-unrealized-casts
memref.global "private" @a : memref<2x3xi8> = dense<[[1, 3, 0], [1, 1, 5]]>
memref.global "private" @image : memref<1x4x1xi8> = dense<[[[1], [0], [1], [1]]]>

func @show(%bit: i1, %offset: i32) {
  %wide = arith.extui %bit : i1 to i32
  %sum = arith.addi %wide, %offset : i32
  vector.print %sum : i32
  return
}

func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ten = arith.constant 10 : i32
  %twenty = arith.constant 20 : i32
  %true = arith.constant true
  %false = arith.constant false
  %a = memref.get_global @a : memref<2x3xi8>
  %x = memref.alloc() : memref<3xi1>
  %y = memref.alloc() : memref<2xi1>
  linalg.fill(%true, %x) : i1, memref<3xi1>
  linalg.fill(%false, %y) : i1, memref<2xi1>
  linalg.matvec ins(%a, %x : memref<2x3xi8>, memref<3xi1>) outs(%y : memref<2xi1>)
  %y0 = memref.load %y[%c0] : memref<2xi1>
  %y1 = memref.load %y[%c1] : memref<2xi1>
  call @show(%y0, %ten) : (i1, i32) -> ()
  call @show(%y1, %ten) : (i1, i32) -> ()

  %image = memref.get_global @image : memref<1x4x1xi8>
  %filter = memref.alloc() : memref<2x1x1xi1>
  %z = memref.alloc() : memref<1x2x1xi1>
  linalg.fill(%true, %filter) : i1, memref<2x1x1xi1>
  linalg.fill(%false, %z) : i1, memref<1x2x1xi1>
  linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%image, %filter : memref<1x4x1xi8>, memref<2x1x1xi1>) outs(%z : memref<1x2x1xi1>)
  %z0 = memref.load %z[%c0, %c0, %c0] : memref<1x2x1xi1>
  %z1 = memref.load %z[%c0, %c1, %c0] : memref<1x2x1xi1>
  call @show(%z0, %twenty) : (i1, i32) -> ()
  call @show(%z1, %twenty) : (i1, i32) -> ()
  return
}
