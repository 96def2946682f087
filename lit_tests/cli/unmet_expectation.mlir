// RUN: not irtext-opt %s --verify-diagnostics 2>&1 | filecheck %s

// CHECK: unmet_expectation.mlir:4:4: error: expected error "anything" was not produced
// expected-error @below {{anything}}
module {}
