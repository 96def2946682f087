// RUN: irtext-opt %s --mlir-print-op-generic | filecheck %s --check-prefix=GENERIC
// GENERIC: "builtin.module"() ({

// RUN: irtext-opt %s --mlir-print-local-scope --mlir-print-debuginfo \
// RUN:   | filecheck %s --check-prefix=LOCAL
// LOCAL: demo.map = affine_map<(d0) -> (d0)>
// LOCAL-SAME: loc("model.py":3:7)

// RUN: irtext-opt %s --mlir-elide-elementsattrs-if-larger=2 | filecheck %s --check-prefix=ELIDED
// ELIDED: demo.large = dense_resource<__elided__> : tensor<3xi8>
// ELIDED-SAME: demo.small = dense<[1, 2]> : tensor<2xi8>

func.func private @f() attributes {
  demo.large = dense<[1, 2, 3]> : tensor<3xi8>,
  demo.map = affine_map<(i) -> (i)>,
  demo.small = dense<[1, 2]> : tensor<2xi8>
} loc("model.py":3:7)
