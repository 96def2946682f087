// RUN: %roundtrip --mlir-print-debuginfo

#loc1 = loc("model.py":3:4)
#loc6 = loc("input"(#loc1))
module {
  func.func @located(%arg0: i1 loc("input"(#loc1))) {
    "demo.call"() : () -> () loc(#loc7)
    "demo.fused"() : () -> () loc(#loc8)
    return loc(#loc5)
  } loc(#loc)
} loc(#loc)
#loc = loc(unknown)
#loc2 = loc("callee")
#loc3 = loc("model.py":5:1 to :9)
#loc4 = loc("model.py":5:1 to 7:2)
#loc5 = loc("end")
#loc7 = loc(callsite(#loc2 at #loc1))
#loc8 = loc(fused<"why">[#loc3, #loc4])
