// REQUIRES: ods
// RUN: irtext import-dialect %ods/OpenACC/OpenACCOps.td -o %t
// RUN: %roundtrip --load-dialect=%t

func.func private @work()
acc.routine @first func(@work) bind(@work [#acc.device_type<nvidia>], "work_host") gang(dim: 1 : i64)
acc.routine @second func(@work) gang([#acc.device_type<nvidia>], dim: 2 : i64 [#acc.device_type<radeon>])
acc.routine @third func(@work) vector ([#acc.device_type<radeon>])
func.func @clauses(%arg0: memref<4xf32>, %arg1: i32, %arg2: index) {
  %0 = acc.copyin varPtr(%arg0 : memref<4xf32>) varType(tensor<4xf32>) async(%arg1 : i32) -> memref<4xf32>
  %1 = acc.create varPtr(%arg0 : memref<4xf32>) async -> memref<4xf32>
  acc.parallel async(%arg1 : i32 [#acc.device_type<nvidia>]) num_gangs({%arg1 : i32, %arg1 : i32}, {%arg2 : index} [#acc.device_type<nvidia>]) num_workers(%arg1 : i32) wait({devnum: %arg1 : i32, %arg2 : index}) {
    acc.loop combined(parallel) gang({num=%arg1 : i32, static=%arg1 : i32}) tile({%arg1 : i32}) control(%arg3 : index) = (%arg2 : index) to (%arg2 : index)  step (%arg2 : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.loop gang([#acc.device_type<nvidia>]) worker vector(%arg1 : i32) control(%arg3 : i32) = (%arg1 : i32) to (%arg1 : i32)  step (%arg1 : i32) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.serial wait {
    acc.yield
  }
  acc.kernels wait([#acc.device_type<host>], {%arg1 : i32} [#acc.device_type<nvidia>]) {
    acc.terminator
  }
  acc.enter_data async wait(%arg1, %arg2 : i32, index) dataOperands(%1 : memref<4xf32>)
  acc.enter_data async(%arg1 : i32) wait dataOperands(%1 : memref<4xf32>)
  acc.copyout accPtr(%0 : memref<4xf32>) to varPtr(%arg0 : memref<4xf32>)
  return
}
