// RUN: %roundtrip

func.func @branches(%arg0: i1, %arg1: i32, %arg2: f32) {
  cf.assert %arg0, "must hold" {note}
  cf.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb2
  cf.cond_br %arg0, ^bb2(%arg1, %arg2 : i32, f32), ^bb3
^bb2(%0: i32, %1: f32):  // pred: ^bb1
  cf.cond_br %arg0 weights([9, 1]), ^bb1, ^bb4(%0 : i32) {note}
^bb3:  // pred: ^bb1
  cf.br ^bb4(%arg1 : i32)
^bb4(%2: i32):  // 2 preds: ^bb2, ^bb3
  return
}

func.func @switches(%arg0: i32, %arg1: f32) {
  cf.switch %arg0 : i32, [
    default: ^bb1]
^bb1:  // 3 preds: ^bb0, ^bb1, ^bb2
  cf.switch %arg0 : i32, [
    default: ^bb2(%arg1 : f32),
    3: ^bb1,
    4294967295: ^bb3(%arg0, %arg1 : i32, f32),
    0: ^bb2(%arg1 : f32)
  ] {note}
^bb2(%0: f32):  // 2 preds: ^bb1, ^bb1
  cf.br ^bb1
^bb3(%1: i32, %2: f32):  // pred: ^bb1
  return
}
