// RUN: %roundtrip --reference=torch-mlir

func.func @convert(%arg0: !torch.vtensor<[2,?],si8>, %arg1: !torch.bool, %arg2: !torch.int, %arg3: !torch.float, %arg4: !torch.Generator) {
  %0 = torch_c.to_builtin_tensor %arg0 : !torch.vtensor<[2,?],si8> -> tensor<2x?xi8>
  %1 = torch_c.from_builtin_tensor %0 : tensor<2x?xi8> -> !torch.vtensor<[2,?],!torch.quint8>
  %2 = torch_c.to_i1 %arg1
  %3 = torch_c.from_i1 %2
  %4 = torch_c.to_i64 %arg2
  %5 = torch_c.from_i64 %4
  %6 = torch_c.to_f64 %arg3
  %7 = torch_c.from_f64 %6
  %8 = torch_c.generator_to_i64 %arg4
  %9 = torch_c.i64_to_generator %8
  %10 = torch_c.get_next_seed : () -> i64
  return
}
