// RUN: %errors

// expected-error @+1 {{'rocdl.kernel' attribute attached to unexpected op}}
func.func private @f() attributes {rocdl.kernel}

// -----

func.func @swap_gives_a_pair(%i: i32) {
  // expected-error @+1 {{must be LLVM dialect-compatible struct}}
  %0 = rocdl.permlane16.swap %i, %i, true, true : (i32, i32) -> !llvm.struct<(i32, f32)>
  return
}

// -----

func.func @lane_changes_type(%x: f32, %i: i32) {
  // expected-error @+1 {{have same type}}
  %0 = rocdl.readlane %x, %i : (f32, i32) -> i32
  return
}

// -----

func.func @median_of_integers(%i: i32) {
  // expected-error @+1 {{must be floating point LLVM type}}
  %0 = rocdl.fmed3 %i, %i, %i : i32
  return
}

// -----

module attributes {user.modes = [
  // expected-error @+1 {{unknown attribute `wave_mode` in dialect `rocdl`}}
  #rocdl.wave_mode<64>
]} {}
