// RUN: %roundtrip

func.func private @declared(i32 {demo.flag}, f32) -> (i1, i1 {demo.rank = 1 : i64})
func.func nested @"needs quotes"() -> (() -> ()) attributes {demo.note, no_inline}
func.func @defined(%arg0: i32 {demo.flag}, %arg1: f32) -> i1 {
  %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i1, i1)
  %f = constant @defined : (i32, f32) -> i1
  %f_0 = constant {demo.again} @defined : (i32, f32) -> i1
  %1 = call_indirect %f(%arg0, %arg1) : (i32, f32) -> i1
  return {demo.last} %0#1 : i1
}
// The attributes of a named argument get no aliases.
func.func @inline(%arg0: i32 {demo.order = affine_map<(d0) -> (d0)>}) {
  return
}
