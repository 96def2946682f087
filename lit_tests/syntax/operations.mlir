// RUN: %roundtrip

// A module is a graph region, so a use may come first.
"demo.use"(%0#1) : (f32) -> ()
%0:2 = "demo.pair"() <{kind = affine_map<(d0) -> (d0)>}> {extra} : () -> (i1, f32)
"demo.regions"() ({
}, {
^bb0:
}, {
^bb0(%arg0: i1):
  %1 = "demo.inner"(%arg0, %0#0) : (i1, i1) -> i1
}) : () -> ()
func.func @blocks(%arg0: i1) {
  "demo.branch"(%arg0)[^bb2, ^bb2] : (i1) -> ()
^bb1:  // pred: ^bb2
  "demo.use"(%1) : (i32) -> ()
  return
^bb2:  // 3 preds: ^bb0, ^bb0, ^bb3
  %1 = "demo.make"() : () -> i32
  "demo.jump"()[^bb1] : () -> ()
^bb3(%2: i8):  // no predecessors
  "demo.jump"(%1)[^bb2] : (i32) -> ()
}
