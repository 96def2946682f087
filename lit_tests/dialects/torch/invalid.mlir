// RUN: %errors --reference=torch-mlir

// expected-error @+1 {{invalid dtype 'i32' for !torch.tensor type}}
func.func private @signless(!torch.vtensor<[2],i32>)

// -----

// expected-error @+1 {{invalid size -2}}
func.func private @negative(!torch.vtensor<[-2],f32>)

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
// expected-error @+1 {{dimension-rank mismatch between encoding and tensor shape}}
func.func private @rank(!torch.vtensor<[2],f32,#csr>)

// -----

// expected-error @+1 {{invalid sparsity encoding attribute}}
func.func private @encoding(!torch.vtensor<[2],f32,"csr">)

// -----

// expected-error @+1 {{expected valid keyword}}
func.func private @qualified(!torch.list<!torch.int>)

// -----

func.func @builtin_operand(%n: i64) {
  // expected-error @+1 {{operand #0 must be}}
  %0 = torch.aten.neg.int %n : i64 -> !torch.int
  return
}

// -----

func.func @list(%s: !torch.str) {
  // expected-error @+1 {{same type as the list contained type}}
  %0 = torch.prim.ListConstruct %s : (!torch.str) -> !torch.list<number>
  return
}

// -----

func.func @tuple(%s: !torch.str) {
  // expected-error @+1 {{contained types correspond to operand types}}
  %0 = torch.prim.TupleConstruct %s : !torch.str -> !torch.tuple<str, str>
  return
}

// -----

func.func @dictionary(%s: !torch.str) {
  // expected-error @+1 {{values should be of Dict value type}}
  %0 = torch.prim.DictConstruct keys(%s : !torch.str) values(%s : !torch.str) -> !torch.dict<str, int>
  return
}

// -----

func.func @derefine(%x: !torch.vtensor<[?],f32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = torch.derefine %x : !torch.vtensor<[?],f32> to !torch.optional<vtensor<[3],f32>>
  return
}

// -----

func.func @cast(%x: !torch.vtensor<[2],f32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = torch.tensor_static_info_cast %x : !torch.vtensor<[2],f32> to !torch.vtensor<[3],unk>
  return
}

// -----

// expected-error @+1 {{the type of 'result' follows from 'value'}}
%0 = torch.vtensor.literal(dense<1.0> : tensor<2xf32>) : !torch.vtensor<[?],f32>

// -----

// expected-error @+1 {{incompatible with return type}}
%0 = torch.tensor.literal(dense<1.0> : tensor<2xf32>) : !torch.tensor<*,f16>

// -----

func.func @symbol(%x: !torch.vtensor<[?],f32>) {
  %n = torch.constant.int 2
  // expected-error @+1 {{must be produced by a SymbolicIntOp}}
  torch.bind_symbolic_shape %x, [%n], affine_map<()[s0] -> (s0)> : !torch.vtensor<[?],f32>
  return
}

// -----

func.func @branches(%b: !torch.bool) {
  // expected-error @+1 {{along control flow edge}}
  %0 = torch.prim.If %b -> (!torch.int) {
    // expected-note @+1 {{region branch point}}
    torch.prim.If.yield %b : !torch.bool
  } else {
    torch.prim.If.yield %b : !torch.bool
  }
  return
}

// -----

func.func @shapes(%x: !torch.vtensor) {
  %0 = torch.shape.calculate {
    torch.shape.calculate.yield %x : !torch.vtensor
  } shapes {
    // expected-error @+1 {{number of shapes to match number of results}}
    torch.shape.calculate.yield.shapes
  } : !torch.vtensor
  return
}

// -----

torch.class_type @net {
  // expected-note @+1 {{see torch.attr}}
  torch.attr "depth" : !torch.int
}
%s = torch.constant.str "deep"
%net = torch.nn_module {
  // expected-error @+1 {{is expected to match type and name}}
  torch.slot "depth", %s : !torch.str
} : !torch.nn.Module<"net">

// -----

torch.class_type @net {
  // expected-error @+1 {{must have a first argument of type}}
  torch.method "forward", @forward
}
func.func private @forward() {
  return
}

// -----

// expected-note @+1 {{missing global slot initializer for @bias}}
torch.global_slot @bias : !torch.float
torch.global_slot.module_initializer {
  // expected-error @+1 {{must have one initializer for each global slot}}
  torch.initialize.global_slots []
}

// -----

func.func @conversion(%x: !torch.vtensor<[2],f32>) {
  // expected-error @+1 {{must have the same size and dtype}}
  %0 = torch_c.to_builtin_tensor %x : !torch.vtensor<[2],f32> -> tensor<?xf32>
  return
}

// -----

// expected-error @+1 {{expects 'torch.type_bound' to be a tensor type of torch, not '"matrix"'}}
func.func @bound(%x: !torch.tensor {torch.type_bound = "matrix"}) {
  %none = torch.constant.none
  return
}

// -----

// expected-error @+1 {{to be a tensor type of torch, not 'tensor<2xf32>'}}
func.func @bound(%x: !torch.tensor {torch.type_bound = tensor<2xf32>}) {
  %none = torch.constant.none
  return
}

// -----

// expected-error @+1 {{on a tensor of torch only, not on '!torch.int'}}
func.func @bounded(%x: !torch.int {torch.type_bound = !torch.vtensor<[],si64>}) {
  %none = torch.constant.none
  return
}

// -----

func.func @permute(%x: !torch.vtensor<[?,5],f32>) {
  %first = torch.constant.int 1
  %second = torch.constant.int 0
  %order = torch.prim.ListConstruct %first, %second : (!torch.int, !torch.int) -> !torch.list<int>
  // expected-error @+1 {{expected the result to have the input's 2 dimensions, not 3}}
  %0 = torch.aten.permute %x, %order : !torch.vtensor<[?,5],f32>, !torch.list<int> -> !torch.vtensor<[5,?,1],f32>
  return
}

// -----

func.func @permute(%x: !torch.vtensor<[?,5],f32>) {
  %first = torch.constant.int 1
  %order = torch.prim.ListConstruct %first : (!torch.int) -> !torch.list<int>
  // expected-error @+1 {{expected the permutation to have the input's 2 dimensions, not 1}}
  %0 = torch.aten.permute %x, %order : !torch.vtensor<[?,5],f32>, !torch.list<int> -> !torch.vtensor<[5,?],f32>
  return
}

// -----

func.func @permute(%x: !torch.vtensor<[?,5],f32>) {
  %first = torch.constant.int 1
  %second = torch.constant.int -3
  %order = torch.prim.ListConstruct %first, %second : (!torch.int, !torch.int) -> !torch.list<int>
  // expected-error @+1 {{has dimension -3 in its permutation, but the rank is 2}}
  %0 = torch.aten.permute %x, %order : !torch.vtensor<[?,5],f32>, !torch.list<int> -> !torch.vtensor<[5,?],f32>
  return
}

// -----

func.func @permute(%x: !torch.vtensor<[?,5],f32>) {
  %first = torch.constant.int 1
  %second = torch.constant.int -1
  %order = torch.prim.ListConstruct %first, %second : (!torch.int, !torch.int) -> !torch.list<int>
  // expected-error @+1 {{has dimension 1 twice}}
  %0 = torch.aten.permute %x, %order : !torch.vtensor<[?,5],f32>, !torch.list<int> -> !torch.vtensor<[5,5],f32>
  return
}

// -----

func.func @permute(%x: !torch.vtensor<[?,5],f32>) {
  %first = torch.constant.int -1
  %second = torch.constant.int 0
  %order = torch.prim.ListConstruct %first, %second : (!torch.int, !torch.int) -> !torch.list<int>
  // expected-error @+1 {{expected dimension 0 of the result to have size 5}}
  %0 = torch.aten.permute %x, %order : !torch.vtensor<[?,5],f32>, !torch.list<int> -> !torch.vtensor<[4,7],f32>
  return
}

// -----

func.func @permute(%x: !torch.vtensor) {
  // expected-error @+1 {{takes a tensor and a list of dimensions}}
  %0 = "torch.aten.permute"(%x) : (!torch.vtensor) -> !torch.vtensor
  return
}
