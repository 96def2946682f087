// RUN: irtext-opt %s | filecheck %s --check-prefixes=CHECK,A
// RUN: irtext-opt %s --mlir-print-local-scope | filecheck %s --check-prefixes=CHECK,B
// RUN: irtext-opt %s | filecheck %s --check-prefixes=CHECK,A,C
//| Lines with this mark are written, and replaced, by irtext update-checks.

//| A:       #[[$MAP:[^ ]+]] = affine_map<(d0) -> (d0 * 2)>
module {
  //| A-LABEL: func.func @twice(
  //| A-SAME:      %[[I:[^ ]+]]: index) -> index {
  //| A-NEXT:    %[[DOUBLE:[^ ]+]] = affine.apply #[[$MAP]](%[[I]])
  //| A-NEXT:    {{^ *}}return %[[DOUBLE]] : index
  //| A-NEXT:  }
  //| B-LABEL: func.func @twice(
  //| B-SAME:      %[[I:[^ ]+]]: index) -> index {
  //| B-NEXT:    %[[DOUBLE:[^ ]+]] = affine.apply affine_map<(d0) -> (d0 * 2)>(%[[I]])
  //| B-NEXT:    {{^ *}}return %[[DOUBLE]] : index
  //| B-NEXT:  }
  func.func @twice(%i: index) -> index {
    %double = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
    return %double : index
  }

  //| CHECK-LABEL: func.func @table() -> tensor<1x2xi1> {
  //| CHECK-NEXT:    %[[BITS:[^ ]+]] = arith.constant dense<{{\[\[}}true, false]]> : tensor<1x2xi1>
  //| CHECK-NEXT:    {{^ *}}return %[[BITS]] : tensor<1x2xi1>
  //| CHECK-NEXT:  }
  func.func @table() -> tensor<1x2xi1> {
    %bits = arith.constant dense<[[true, false]]> : tensor<1x2xi1>
    return %bits : tensor<1x2xi1>
  }
}
//| C-NOT:   {{this prefix has no checks of its own}}
