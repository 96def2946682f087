// RUN: %errors

func.func @number_as_poison() {
  // expected-error @+1 {{PoisonAttrInterface instance}}
  ub.poison <1> : i32
  return
}

// -----

func.func @op_after_unreachable() {
  // expected-error @+1 {{must be the last operation in the parent block}}
  ub.unreachable
  return
}
