// RUN: %roundtrip --reference=jaxlib

// CHECK:  sdy.mesh @in_order = <["n"=2]>
sdy.mesh @in_order = #sdy.mesh<["n" = 2], device_ids = [0, 1]>
// CHECK:  sdy.mesh @first_device = <[], device_ids=[0]>
sdy.mesh @first_device = <[], device_ids=[0]>
