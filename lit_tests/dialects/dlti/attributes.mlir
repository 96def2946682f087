// RUN: %roundtrip

#map = affine_map<(d0) -> (d0)>
module @layout attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, i64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "little", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>} {
}
module @target attributes {a.entry = #dlti.dl_entry<f32, 1 : i64>, dlti.map = #dlti.map<i8 = #map>, dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>} {
}
