// RUN: %roundtrip --reference=torch-mlir

func.func @constants() {
  %int-7 = torch.constant.int -7
  %int7 = torch.constant.int 7 {note = "seven"}
  %int7_0 = torch.constant.int 7
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %float-2.500000e02 = torch.constant.float -2.500000e+02
  %float-0.000000e00 = torch.constant.float -0.000000e+00
  %float-Inf = torch.constant.float 0xFFF0000000000000
  %floatNaN = torch.constant.float 0x7FF8000000000000
  %float3.333330e-01 = torch.constant.float 0.33333333333333331
  %false = torch.constant.bool false
  %str = torch.constant.str "mean"
  %none = torch.constant.none
  %cuda3A1 = torch.constant.device "cuda:1"
  %0 = "torch.constant.number"() <{value = 2.500000e+00 : f64}> : () -> !torch.number
  %1 = torch.vtensor.literal(dense<[1, 2]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %2 = torch.tensor.literal(dense<5.000000e-01> : tensor<2x2xf32>) : !torch.tensor<[?,2],unk>
  return
}

// -----

func.func @kernels(%arg0: !torch.vtensor<[4,6],f32>, %arg1: !torch.int, %arg2: !torch.bool, %arg3: !torch.str, %arg4: !torch.none) {
  %0 = torch.aten.relu %arg0 {stage = 1 : i64} : !torch.vtensor<[4,6],f32> -> !torch.vtensor<[4,6],f32>
  %values, %indices = torch.aten.sort %arg0, %arg1, %arg2 : !torch.vtensor<[4,6],f32>, !torch.int, !torch.bool -> !torch.vtensor<[4,6],f32>, !torch.vtensor<[4,6],si64>
  %result0, %result1 = torch.aten.var_mean %arg0, %arg2 : !torch.vtensor<[4,6],f32>, !torch.bool -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  torch.aten.warn %arg3, %arg1 : !torch.str, !torch.int
  %1 = torch.prim.Uninitialized : !torch.float
  %2 = torch.aten.format(%arg3, %arg1) : !torch.str, !torch.int -> !torch.str
  %3 = torch.prim.tolist(%arg0) : !torch.vtensor<[4,6],f32> -> !torch.list<list<float>>
  torch.prim.Print(%arg3) : !torch.str
  return
}
func.func @attention(%arg0: !torch.vtensor<[1,2,8,4],f32>, %arg1: !torch.bool, %arg2: !torch.none) {
  %output, %logsumexp, %max_scores = torch.hop_flex_attention %arg0, %arg0, %arg0, %arg2, %arg1, %arg1 {enable_gqa = true, score_mod_fn = @kernels} : !torch.vtensor<[1,2,8,4],f32>, !torch.vtensor<[1,2,8,4],f32>, !torch.vtensor<[1,2,8,4],f32>, !torch.none, !torch.bool, !torch.bool -> !torch.vtensor<[1,2,8,4],f32>, !torch.none, !torch.none
  return
}

// -----

func.func @values(%arg0: !torch.int, %arg1: !torch.str, %arg2: !torch.bool) {
  %0 = torch.prim.ListConstruct %arg0, %arg0 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<optional<int>>
  %2:2 = torch.prim.ListUnpack %0 : !torch.list<int> -> !torch.int, !torch.int
  %3 = torch.prim.TupleConstruct %arg0, %arg1 : !torch.int, !torch.str -> !torch.tuple<number, str>
  %4:2 = torch.prim.TupleUnpack %3 : !torch.tuple<number, str> -> !torch.number, !torch.str
  %5 = torch.prim.DictConstruct keys(%arg1 : !torch.str) values(%arg0 : !torch.int) -> !torch.dict<str, int>
  %6 = torch.prim.DictConstruct keys() values() -> !torch.dict<int, any>
  %7 = torch.derefine %arg0 : !torch.int to !torch.union<int, str>
  %8 = torch.prim.unchecked_cast %7 : !torch.union<int, str> -> !torch.str
  torch.prim.Store "count", %arg0 : !torch.int
  %9 = torch.prim.Load "count" : !torch.int
  %10 = torch.prim.Enter %arg1 : !torch.str
  %11 = torch.prim.Exit %arg1 : !torch.str -> !torch.tensor
  %12 = torch.promote_dtypes %1, %0 : (!torch.list<optional<int>>, !torch.list<int>) -> !torch.int
  torch.runtime.assert %arg2, "must hold"
  return
}

// -----

func.func @tensors(%arg0: !torch.vtensor<[?,6],f32>, %arg1: !torch.float, %arg2: !torch.int) {
  %0 = torch.symbolic_int "batch" {min_val = 1, max_val = 64} : !torch.int
  torch.bind_symbolic_shape %arg0, [%0], affine_map<()[s0] -> (s0 * 2, 6)> : !torch.vtensor<[?,6],f32>
  %1 = torch.copy.to_tensor %arg0 : !torch.tensor<[?,6],f32>
  torch.overwrite.tensor.contents %arg0 overwrites %1 : !torch.vtensor<[?,6],f32>, !torch.tensor<[?,6],f32>
  %2 = torch.copy.to_vtensor %1 : !torch.vtensor<[?,6],f32>
  %3 = torch.tensor_static_info_cast %2 : !torch.vtensor<[?,6],f32> to !torch.vtensor<[2,?],unk>
  %4 = torch.linear_params.create %1 : !torch.tensor<[?,6],f32>
  %5 = torch.linear_params.create %1, %arg0 : !torch.tensor<[?,6],f32>, !torch.vtensor<[?,6],f32>
  %6 = torch.per_tensor_affine.create %1, %arg1, %arg2 : !torch.tensor<[?,6],f32>, !torch.float, !torch.int -> !torch.tensor<*,!torch.qint8>
  return
}

// -----

func.func @control(%arg0: !torch.vtensor, %arg1: !torch.int, %arg2: !torch.bool, %arg3: !torch.list<int>) {
  %0 = torch.prim.If %arg2 -> (!torch.int) {
    torch.prim.If.yield %arg1 : !torch.int
  } else {
    torch.prim.If %arg2 -> () {
      torch.prim.If.yield
    } else {
      torch.prim.If.yield
    } {rare}
    torch.prim.If.yield %arg1 : !torch.int
  }
  %1 = torch.prim.Loop %arg1, %arg2, init(%arg0) {
  ^bb0(%arg4: !torch.int, %arg5: !torch.vtensor):
    torch.prim.Loop.condition %arg2, iter(%arg5 : !torch.vtensor)
  } : (!torch.int, !torch.bool, !torch.vtensor) -> !torch.vtensor
  %2 = torch.operator "mine.scale"(%arg0) {mine.factor = 2 : si64} : (!torch.vtensor) -> !torch.vtensor 
  %3 = torch.operator "mine.choose"(%arg2) : (!torch.bool) -> !torch.int {
    torch.operator_terminator %arg1 : !torch.int
  }, {
    torch.operator_terminator %0 : !torch.int
  }
  %4 = torch.shape.calculate {
    torch.shape.calculate.yield %arg0 : !torch.vtensor
  } shapes {
    torch.shape.calculate.yield.shapes %arg3 : !torch.list<int>
  } : !torch.vtensor
  %5 = torch.dtype.calculate {
    torch.dtype.calculate.yield %arg0 : !torch.vtensor
  } dtypes {
    torch.dtype.calculate.yield.dtypes %arg1 : !torch.int
  } : !torch.vtensor
  return
}

// -----

torch.class_type @counter {
  torch.attr private "count" : !torch.optional<int>
  torch.method "step", @step
}
func.func private @step(%arg0: !torch.nn.Module<"counter">) -> !torch.int {
  %1 = torch.prim.GetAttr %arg0["count"] : !torch.nn.Module<"counter"> -> !torch.int
  torch.prim.SetAttr %arg0["count"] = %1 : !torch.nn.Module<"counter">, !torch.int
  %2 = torch.prim.CreateObject !torch.nn.Module<"counter">
  %3 = torch.prim.CallMethod %2["step"] () : !torch.nn.Module<"counter">, () -> !torch.int
  return %3 : !torch.int
}
%int0 = torch.constant.int 0
%0 = torch.nn_module {
  torch.slot "count", %int0 : !torch.int
} : !torch.nn.Module<"counter">

// -----

torch.global_slot "private" @count : !torch.number
torch.global_slot @label : !torch.str
torch.global_slot.module_initializer {
  %int0 = torch.constant.int 0
  %str = torch.constant.str "idle"
  torch.initialize.global_slots [
    @count(%int0 : !torch.int)
    @label(%str : !torch.str)
  ]
}
func.func @touch() {
  %0 = torch.global_slot.get @count : !torch.number
  torch.global_slot.set @count = %0 : !torch.number
  return
}
