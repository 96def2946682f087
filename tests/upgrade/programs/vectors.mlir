// RELEASE: 14
// OLD: --convert-vector-to-llvm --convert-std-to-llvm --reconcile-unrealized-casts
func @main() {
  %two = arith.constant 2.0 : f32
  %one = arith.constant 1 : i32
  %rows = arith.constant dense<[[1.5, -2.0, 3.0], [4.0, 5.0, -6.5]]> : vector<2x3xf32>
  %row = vector.extract %rows[1] : vector<2x3xf32>
  %twos = splat %two : vector<3xf32>
  %doubled = arith.mulf %row, %twos : vector<3xf32>
  %position = arith.addi %one, %one : i32
  %changed = vector.insertelement %two, %doubled[%position : i32] : vector<3xf32>
  vector.print %changed : vector<3xf32>
  %second = vector.extractelement %changed[%one : i32] : vector<3xf32>
  vector.print %second : f32
  %sum = vector.reduction "add", %doubled : vector<3xf32> into f32
  vector.print %sum : f32
  %least = vector.reduction "minf", %doubled : vector<3xf32> into f32
  vector.print %least : f32
  return
}
