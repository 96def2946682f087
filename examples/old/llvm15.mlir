// RUN: %opt %s | FileCheck %s

// CHECK-LABEL: func.func @scratch
// CHECK: %[[ROWS:.+]] = linalg.init_tensor [%{{.+}}, 4] : tensor<?x4xf32>
// CHECK: return %[[ROWS]]
func.func @scratch(%n: index) -> tensor<?x4xf32> {
  %rows = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
  return %rows : tensor<?x4xf32>
}
