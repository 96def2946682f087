// RUN: %errors

func.func @f(%x: i8) {
  // expected-error @+1 {{are cast incompatible}}
  index.casts %x : i8 to i32
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{must be index}}
  "index.add"(%x, %x) : (i8, i8) -> index
  return
}
