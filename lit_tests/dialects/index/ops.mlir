// RUN: %roundtrip

func.func @f(%arg0: index, %arg1: index, %arg2: i16) {
  %0 = index.add %arg0, %arg1
  %1 = index.sub %arg0, %arg1
  %2 = index.mul %arg0, %arg1
  %3 = index.maxs %arg0, %arg1
  %4 = index.maxu %arg0, %arg1
  %5 = index.mins %arg0, %arg1
  %6 = index.minu %arg0, %arg1
  %7 = index.shl %arg0, %arg1
  %8 = index.shrs %arg0, %arg1
  %9 = index.shru %arg0, %arg1
  %10 = index.and %arg0, %arg1
  %11 = index.or %arg0, %arg1
  %12 = index.xor %arg0, %arg1
  %13 = index.divs %arg0, %arg1
  %14 = index.divu %arg0, %arg1
  %15 = index.ceildivs %arg0, %arg1
  %16 = index.ceildivu %arg0, %arg1
  %17 = index.floordivs %arg0, %arg1
  %18 = index.rems %arg0, %arg1
  %19 = index.remu %arg0, %arg1
  %20 = index.casts %arg0 : index to i8
  %21 = index.castu %arg2 : i16 to index
  %22 = index.cmp ule(%arg0, %arg1)
  %23 = index.sizeof
  %idx-3 = index.constant -3
  %idx3 = index.constant {a.b} 3
  %false = index.bool.constant false
  return
}
