// RUN: %roundtrip

#extern = #ml_program.extern : tensor<4xi32>
ml_program.global private mutable @a(#extern) : tensor<4xi32>
ml_program.global public @b(dense<4> : tensor<4xi32>) : tensor<?xi32> {x.y}
ml_program.global private mutable @c : tensor<?xi32>
ml_program.func private @e(i32) -> i32
ml_program.subgraph @g(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %result, %produceToken = ml_program.global_load_graph @c ordering(() -> !ml_program.token) : tensor<?xi32>
  %0 = ml_program.global_store_graph @c = %arg0 ordering(%produceToken, %1 -> !ml_program.token) : tensor<?xi32>
  %1 = ml_program.token
  ml_program.output %result : tensor<?xi32>
}
ml_program.func @f(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %c = ml_program.global_load @c : tensor<?xi32>
  %b = ml_program.global_load_const @b : tensor<?xi32>
  ml_program.global_store @c = %c : tensor<?xi32>
  ml_program.return %c : tensor<?xi32>
}
