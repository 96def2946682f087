// RUN: %roundtrip

module @named attributes {demo.version = 2 : i64} {
  %0 = unrealized_conversion_cast to i32
  %1:2 = unrealized_conversion_cast %0, %0 : i32, i32 to f32, index {demo.note}
}
module @empty {
}
"demo.holder"() ({
  builtin.module {
  }
}) : () -> ()
