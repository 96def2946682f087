// RUN: %roundtrip

func.func @tensors(%arg0: index, %arg1: tensor<?xf32>) {
  %0 = bufferization.alloc_tensor() : tensor<3xf32>
  %1 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?xf32>
  %2 = bufferization.alloc_tensor() copy(%arg1) : tensor<?xf32>
  %3 = bufferization.alloc_tensor() copy(%arg1) size_hint=%arg0 : tensor<?xf32>
  %4 = bufferization.materialize_in_destination %arg1 in %arg1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.dealloc_tensor %arg1 : tensor<?xf32>
  return
}

func.func @border(%arg0: tensor<?xf32>, %arg1: memref<3xf32>, %arg2: memref<*xf32>) {
  %0 = bufferization.to_buffer %arg0 : tensor<?xf32> to memref<?xf32, strided<[?]>, 1>
  %1 = bufferization.to_buffer %arg0 read_only : tensor<?xf32> to memref<?xf32>
  %2 = bufferization.to_tensor %arg2 : memref<*xf32> to tensor<*xf32>
  %3 = bufferization.to_tensor %arg1 restrict writable : memref<3xf32> to tensor<3xf32>
  bufferization.materialize_in_destination %arg0 in writable %arg1 : (tensor<?xf32>, memref<3xf32>) -> ()
  bufferization.materialize_in_destination %arg0 in restrict writable %arg1 : (tensor<?xf32>, memref<3xf32>) -> ()
  return
}

func.func @buffers(%arg0: i1, %arg1: memref<3xf32>, %arg2: memref<*xf32>) {
  %0 = bufferization.clone %arg1 {bufferization.manual_deallocation} : memref<3xf32> to memref<?xf32>
  bufferization.dealloc
  bufferization.dealloc (%arg1, %arg2 : memref<3xf32>, memref<*xf32>) if (%arg0, %arg0)
  %1 = bufferization.dealloc retain (%arg1 : memref<3xf32>) {note}
  %2:2 = bufferization.dealloc (%arg1 : memref<3xf32>) if (%arg0) retain (%arg1, %arg2 : memref<3xf32>, memref<*xf32>)
  return
}

func.func @arguments(%arg0: tensor<3xf32> {bufferization.writable = true}, %arg1: tensor<3xf32> {bufferization.buffer_layout = strided<[2]>}) {
  return
}

func.func private @external(tensor<3xf32> {bufferization.access = "read-write"})
