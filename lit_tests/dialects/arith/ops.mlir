// RUN: %roundtrip

func.func @constants() {
  %true = arith.constant true
  %false = arith.constant false
  %c0 = arith.constant 0 : index
  %c-3 = arith.constant -3 : index
  %c7_i8 = arith.constant 7 : i8
  %c7_i8_0 = arith.constant 7 : i8
  %c-1_i128 = arith.constant -1 : i128
  %cst = arith.constant {note} 2.500000e+00 : f16
  %cst_1 = arith.constant dense<[1, 2]> : tensor<2xui8>
  %cst_2 = arith.constant dense<5.000000e-01> : vector<[4]xf32>
  %cst_3 = arith.constant sparse<1, 5> : tensor<3xi32>
  return
}

func.func @integers(%arg0: i32, %arg1: vector<4xi32>) {
  %0 = arith.addi %arg0, %arg0 : i32
  %1 = arith.subi %arg0, %arg0 : i32
  %2 = arith.muli %arg0, %arg0 : i32
  %3 = arith.shli %arg0, %arg0 : i32
  %4 = arith.divsi %arg0, %arg0 : i32
  %5 = arith.divui %arg0, %arg0 : i32
  %6 = arith.shrsi %arg0, %arg0 : i32
  %7 = arith.shrui %arg0, %arg0 : i32
  %8 = arith.ceildivsi %arg0, %arg0 : i32
  %9 = arith.ceildivui %arg0, %arg0 : i32
  %10 = arith.floordivsi %arg0, %arg0 : i32
  %11 = arith.remsi %arg0, %arg0 : i32
  %12 = arith.remui %arg0, %arg0 : i32
  %13 = arith.andi %arg0, %arg0 : i32
  %14 = arith.ori %arg0, %arg0 : i32
  %15 = arith.xori %arg0, %arg0 : i32
  %16 = arith.maxsi %arg0, %arg0 : i32
  %17 = arith.maxui %arg0, %arg0 : i32
  %18 = arith.minsi %arg0, %arg0 : i32
  %19 = arith.minui %arg0, %arg0 : i32
  %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
  %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
  %sum, %overflow = arith.addui_extended %arg1, %arg1 : vector<4xi32>, vector<4xi1>
  return
}

func.func @floats(%arg0: f32, %arg1: tensor<4xf32>) {
  %0 = arith.negf %arg0 : f32
  %1 = arith.addf %arg1, %arg1 : tensor<4xf32>
  %2 = arith.subf %arg1, %arg1 : tensor<4xf32>
  %3 = arith.mulf %arg1, %arg1 : tensor<4xf32>
  %4 = arith.divf %arg1, %arg1 : tensor<4xf32>
  %5 = arith.remf %arg1, %arg1 : tensor<4xf32>
  %6 = arith.maximumf %arg1, %arg1 : tensor<4xf32>
  %7 = arith.maxnumf %arg1, %arg1 : tensor<4xf32>
  %8 = arith.minimumf %arg1, %arg1 : tensor<4xf32>
  %9 = arith.minnumf %arg1, %arg1 : tensor<4xf32>
  return
}

func.func @flags(%arg0: index, %arg1: f32) {
  %0 = arith.addi %arg0, %arg0 overflow<nsw> : index
  %1 = arith.shli %arg0, %arg0 overflow<nsw, nuw> {note} : index
  %2 = arith.divui %arg0, %arg0 exact : index
  %3 = arith.negf %arg1 fastmath<fast> : f32
  %4 = arith.mulf %arg1, %arg1 fastmath<reassoc,nnan,ninf,nsz,arcp,contract> : f32
  %5 = arith.divf %arg1, %arg1 fastmath<afn> : f32
  return
}

func.func @comparisons(%arg0: i1, %arg1: i32, %arg2: tensor<*xf32>, %arg3: vector<4xf32>, %arg4: memref<4xi32>, %arg5: vector<4xi1>) {
  %0 = arith.cmpi eq, %arg1, %arg1 : i32
  %1 = arith.cmpi ne, %arg1, %arg1 : i32
  %2 = arith.cmpi slt, %arg1, %arg1 : i32
  %3 = arith.cmpi sle, %arg1, %arg1 : i32
  %4 = arith.cmpi sgt, %arg1, %arg1 : i32
  %5 = arith.cmpi sge, %arg1, %arg1 : i32
  %6 = arith.cmpi ult, %arg1, %arg1 : i32
  %7 = arith.cmpi ule, %arg1, %arg1 : i32
  %8 = arith.cmpi ugt, %arg1, %arg1 : i32
  %9 = arith.cmpi uge, %arg1, %arg1 : i32
  %10 = arith.cmpf false, %arg3, %arg3 : vector<4xf32>
  %11 = arith.cmpf oeq, %arg3, %arg3 : vector<4xf32>
  %12 = arith.cmpf ogt, %arg3, %arg3 : vector<4xf32>
  %13 = arith.cmpf oge, %arg3, %arg3 : vector<4xf32>
  %14 = arith.cmpf olt, %arg3, %arg3 : vector<4xf32>
  %15 = arith.cmpf ole, %arg3, %arg3 : vector<4xf32>
  %16 = arith.cmpf one, %arg3, %arg3 : vector<4xf32>
  %17 = arith.cmpf ord, %arg3, %arg3 : vector<4xf32>
  %18 = arith.cmpf ueq, %arg3, %arg3 : vector<4xf32>
  %19 = arith.cmpf ugt, %arg3, %arg3 : vector<4xf32>
  %20 = arith.cmpf uge, %arg3, %arg3 : vector<4xf32>
  %21 = arith.cmpf ult, %arg3, %arg3 : vector<4xf32>
  %22 = arith.cmpf ule, %arg3, %arg3 : vector<4xf32>
  %23 = arith.cmpf une, %arg3, %arg3 : vector<4xf32>
  %24 = arith.cmpf uno, %arg3, %arg3 : vector<4xf32>
  %25 = arith.cmpf true, %arg3, %arg3 : vector<4xf32>
  %26 = arith.cmpf olt, %arg2, %arg2 fastmath<nnan> : tensor<*xf32>
  %27 = arith.select %arg0, %arg4, %arg4 : memref<4xi32>
  %28 = arith.select %arg0, %arg3, %arg3 : vector<4xf32>
  %29 = arith.select %arg5, %arg3, %arg3 {note} : vector<4xi1>, vector<4xf32>
  return
}

func.func @casts(%arg0: index, %arg1: i32, %arg2: f32, %arg3: tensor<?xf32>, %arg4: vector<4xf32>, %arg5: memref<4xi32>, %arg6: vector<4xi32>) {
  %0 = arith.extsi %arg1 : i32 to i64
  %1 = arith.extui %arg1 : i32 to i64
  %2 = arith.trunci %arg1 : i32 to i1
  %3 = arith.trunci %arg1 overflow<nuw> : i32 to i8
  %4 = arith.extf %arg3 : tensor<?xf32> to tensor<?xf64>
  %5 = arith.extf %arg2 fastmath<none> : f32 to f64
  %6 = arith.truncf %arg2 : f32 to bf16
  %7 = arith.truncf %arg2 to_nearest_even : f32 to f16
  %8 = arith.truncf %arg2 downward : f32 to f16
  %9 = arith.truncf %arg2 upward : f32 to f16
  %10 = arith.truncf %arg2 toward_zero : f32 to f16
  %11 = arith.truncf %arg2 to_nearest_away fastmath<nsz> : f32 to f16
  %12 = arith.sitofp %arg6 : vector<4xi32> to vector<4xf16>
  %13 = arith.uitofp %arg6 : vector<4xi32> to vector<4xf16>
  %14 = arith.fptosi %arg2 : f32 to i8
  %15 = arith.fptoui %arg2 : f32 to i8
  %16 = arith.bitcast %arg5 : memref<4xi32> to memref<4xf32>
  %17 = arith.index_cast %arg0 : index to i32
  %18 = arith.index_castui %arg5 : memref<4xi32> to memref<4xindex>
  %19 = arith.scaling_extf %arg4, %arg2 fastmath<ninf> : vector<4xf32>, f32 to vector<4xf64>
  %20 = arith.scaling_truncf %arg4, %arg4 upward : vector<4xf32>, vector<4xf32> to vector<4xf4E2M1FN>
  return
}

func.func @multiples_of_vscale() {
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %c4_vscale = arith.muli %c4, %vscale : index
  %c4_vscale_0 = arith.muli %vscale, %c4 : index
  %0 = arith.muli %vscale, %vscale : index
  return
}
