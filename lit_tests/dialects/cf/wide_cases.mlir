// RUN: %roundtrip --no-reference

// mlir-opt cannot read the first of these, though it prints it, and has no way to spell the second.

func.func @wide_cases(%arg0: i64, %arg1: i128) {
  cf.switch %arg0 : i64, [
    default: ^bb1,
    18446744073709551615: ^bb1
  ]
^bb1:  // 2 preds: ^bb0, ^bb0
  cf.switch %arg1 : i128, [
    default: ^bb2,
    36893488147419103232: ^bb2
  ]
^bb2:  // 2 preds: ^bb1, ^bb1
  return
}
