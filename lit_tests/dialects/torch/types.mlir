// RUN: %roundtrip --reference=torch-mlir

func.func private @scalars(!torch.int, !torch.float, !torch.bool, !torch.number, !torch.str, !torch.none, !torch.any)
func.func private @handles(!torch.Device, !torch.Generator, !torch.LinearParams, !torch.nn.Module<"nets.\22Tiny\22">)
func.func private @tensors(!torch.tensor, !torch.vtensor, !torch.vtensor<*,bf16>, !torch.tensor<[],unk>, !torch.vtensor<[3,?,0],complex<f32>>)
func.func private @elements(!torch.vtensor<[1],i1>, !torch.vtensor<[1],ui4>, !torch.vtensor<[1],f8E4M3FN>, !torch.vtensor<[1],!torch.qint8>, !torch.vtensor<[1],!torch.quint8>, !torch.vtensor<[1],!torch.qint16>, !torch.vtensor<[1],!torch.qint32>)
func.func private @containers(!torch.list<optional<vtensor<[2],si64>>>, !torch.tuple<>, !torch.tuple<int, list<str>>, !torch.union<float, none>, !torch.dict<str, tuple<tensor, nn.Module<"a">>>)

// -----

#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
func.func private @sparse(!torch.vtensor<[8,?],f32,#sparse>, !torch.list<tensor<[8,8],f64,#sparse>>)
