// RUN: %roundtrip

#distinct = distinct[0]<"held">
"demo.numbers"() {big = 340282366920938463463374607431768211455 : ui128, flag = true, low = -128 : i8, nan = 0x7FC00000 : f32} : () -> ()
"demo.strings"() {escaped = "a\22b\\c\0A\C3\A9", typed = "text" : i32} : () -> ()
"demo.arrays"() {mixed = [1, 1 : i32, 2.500000e+00, 0x7FF0000000000000 : f64, unit, [], i32]} : () -> ()
"demo.dictionaries"() {"needs quotes" = {}, nested = {a, b = {c = 1 : i64}}} : () -> ()
"demo.symbols"() {nested = @outer::@"in ner", plain = @name} : () -> ()
"demo.distinct"() {a = #distinct, b = distinct[1]<>, c = distinct[1]<>, d = distinct[2]<>} : () -> ()
"demo.opaque"() {a = #demo.unit, b = #demo.ratio<3 / 4> : i16, c = #demo<"raw">} : () -> ()

// -----

"demo.weights"() {stored = dense_resource<blob> : tensor<2xi8>, unstored = dense_resource<elsewhere> : tensor<2xi8>} : () -> ()

{-#
  dialect_resources: {
    builtin: {
      blob: "0x0400000001FF"
    }
  },
  external_resources: {
    tool: {
      enabled: true,
      label: "kept"
    }
  }
#-}
