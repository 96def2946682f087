// What an opaque body names keeps its name and meaning. mlir-opt rebinds or drops it.
// RUN: %roundtrip --no-reference

#width = 8 : i32
#map1 = affine_map<(d0) -> (d0 * 2)>
#map = affine_map<(d0) -> (d0 + 1)>
"demo.first"() {a = #map1, id = distinct[1]<>} : () -> ()
"demo.second"() {b = #demo.layout<#map, #width, distinct[0]<>>} : () -> ()
