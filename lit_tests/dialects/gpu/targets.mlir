// RUN: %roundtrip

// Parameters are read in any order, and those with their defaults are left out.

// CHECK:  gpu.module @a [#nvvm.target, #rocdl.target, #xevm.target] {
gpu.module @a [#nvvm.target<chip = "sm_50">, #rocdl.target<O = 2>, #xevm.target<>] {}

// CHECK:  gpu.module @b [#nvvm.target<O = 3, chip = "sm_90a", features = "+ptx80", flags = {fast}, link = ["a.bc"], verifyTarget = false>] {
gpu.module @b [#nvvm.target<verifyTarget=false, link=["a.bc"], flags={fast}, features="+ptx80", chip="sm_90a", O=3>] {}

// CHECK:  gpu.module @c [#rocdl.target<chip = "gfx942", abi = "500">, #xevm.target<chip = "pvc", linkFiles = []>] {
gpu.module @c [#rocdl.target<abi = "500", chip = "gfx942">, #xevm.target<linkFiles = [], chip = "pvc">] {}

// CHECK:  "a.b"() {table = #gpu.kernel_table<[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"b", () -> ()>]>} : () -> ()
"a.b"() {table = #gpu.kernel_table<[<"b", () -> ()>, <"a", () -> ()>]>} : () -> ()
