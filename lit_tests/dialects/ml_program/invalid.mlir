// RUN: %errors

// expected-error @+1 {{expected 'public', 'private', or 'nested'}}
ml_program.global @g(1) : i64

// -----

// expected-error @+1 {{immutable global must have an initial value}}
ml_program.global private @g : i64

// -----

// expected-error @+1 {{cannot have public visibility}}
ml_program.func @f()

// -----

ml_program.subgraph @f(%x: i32) {
  // expected-error @+1 {{has 1 operands, but enclosing function}}
  ml_program.output %x : i32
}

// -----

ml_program.global private mutable @variable : i32
ml_program.global private @constant(1 : i32) : i32
ml_program.func @f(%x: i32, %y: f32) {
  // expected-error @+1 {{undefined global: @f}}
  ml_program.global_load @f : i32
  ml_program.return
}

// -----

ml_program.global private mutable @variable : i32
ml_program.global private @constant(1 : i32) : i32
ml_program.func @f(%x: i32, %y: f32) {
  // expected-error @+1 {{cannot load from global typed 'i32' as 'f32'}}
  ml_program.global_load @variable : f32
  ml_program.return
}

// -----

ml_program.global private mutable @variable : i32
ml_program.global private @constant(1 : i32) : i32
ml_program.func @f(%x: i32, %y: f32) {
  // expected-error @+1 {{cannot load as const}}
  ml_program.global_load_const @variable : i32
  ml_program.return
}

// -----

ml_program.global private mutable @variable : i32
ml_program.global private @constant(1 : i32) : i32
ml_program.func @f(%x: i32, %y: f32) {
  // expected-error @+1 {{cannot store to an immutable global}}
  ml_program.global_store @constant = %x : i32
  ml_program.return
}

// -----

ml_program.global private mutable @variable : i32
ml_program.global private @constant(1 : i32) : i32
ml_program.func @f(%x: i32, %y: f32) {
  // expected-error @+1 {{cannot store to a global typed}}
  ml_program.global_store @variable = %y : f32
  ml_program.return
}

// -----

ml_program.global private @outer(1 : i32) : i32
module {
  ml_program.func @f() {
    %found = ml_program.global_load @outer : i32
    // expected-error @+1 {{undefined global: @outer}}
    %0 = ml_program.global_load_const @outer : i32
    ml_program.return
  }
}
