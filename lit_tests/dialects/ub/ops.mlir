// RUN: %roundtrip

func.func @undefined() attributes {filler = #ub.poison} {
  %0 = ub.poison : i32
  %1 = ub.poison {note} : vector<4xf32>
  ub.unreachable
}
