// RUN: %roundtrip

func.func @for_loops(%arg0: index, %arg1: i32, %arg2: f32) {
  scf.for %arg3 = %arg0 to %arg0 step %arg0 {
  }
  scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1  : i32 {
    %1 = arith.addi %arg3, %arg3 : i32
  } {note}
  %0:2 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg2, %arg5 = %arg0) -> (f32, index) {
    scf.yield {note} %arg4, %arg3 : f32, index
  }
  return
}

func.func @while_loops(%arg0: i1, %arg1: i32, %arg2: f32) {
  scf.while : () -> () {
    scf.condition(%arg0)
  } do {
    scf.yield
  }
  %0:2 = scf.while (%arg3 = %arg2) : (f32) -> (i32, f32) {
    scf.condition(%arg0) {note} %arg1, %arg3 : i32, f32
  } do {
  ^bb0(%arg3: i32, %arg4: f32):
    scf.yield %arg4 : f32
  } attributes {note}
  return
}

func.func @ifs(%arg0: i1, %arg1: f32) {
  scf.if %arg0 {
  }
  scf.if %arg0 {
  } else {
  } {note}
  %0 = scf.if %arg0 -> (f32) {
    scf.yield %arg1 : f32
  } else {
    scf.yield %arg1 : f32
  }
  return
}

func.func @switches(%arg0: index, %arg1: i1, %arg2: f32) {
  scf.index_switch %arg0 
  default {
  }
  %0:2 = scf.index_switch %arg0 {note} -> f32, i1 
  case -1 {
    scf.yield %arg2, %arg1 : f32, i1
  }
  case 5 {
    scf.yield %arg2, %arg1 : f32, i1
  }
  default {
    scf.yield %arg2, %arg1 : f32, i1
  }
  return
}

func.func @regions(%arg0: i1, %arg1: f32) {
  scf.execute_region {
    scf.yield
  } {note}
  %0 = scf.execute_region -> f32 no_inline {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    scf.yield %arg1 : f32
  ^bb2:  // pred: ^bb0
    ub.unreachable
  }
  return
}

func.func @parallel_loops(%arg0: index, %arg1: f32) {
  scf.parallel (%arg2, %arg3) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
    scf.reduce 
  } {note}
  %0:2 = scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) init (%arg1, %arg0) -> (f32, index) {
    scf.reduce(%arg1, %arg2 : f32, index) {
    ^bb0(%arg3: f32, %arg4: f32):
      scf.reduce.return %arg4 : f32
    }, {
    ^bb0(%arg3: index, %arg4: index):
      scf.reduce.return %arg4 : index
    }
  }
  return
}

func.func @forall_loops(%arg0: index, %arg1: tensor<4xf32>) {
  scf.forall (%arg2, %arg3) in (%arg0, 4) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>, #gpu.mask<3>]}
  scf.forall (%arg2, %arg3) = (1, %arg0) to (%arg0, 8) step (2, %arg0) {
  }
  %0 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
