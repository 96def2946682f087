// RUN: %opt %s | FileCheck %s

func.func @scale(%x: f32, %factor: f32) -> f32 {
  %scaled = arith.mulf %x, %factor : f32
  return %scaled : f32
}
