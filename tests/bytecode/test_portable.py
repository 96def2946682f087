"""Portable artifacts. Without jaxlib, irtext itself writes VHLO ops, as unregistered ones."""

import struct
import subprocess

import pytest

import irtext
from scoring.programs import frameworks_python, has_jaxlib

MAIN = """
func.func @main(%x: tensor<2x3xf32>, %i: tensor<1x1xi32>) -> (tensor<3x3xf32>, tensor<1x3xf32>) {
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %e = stablehlo.exponential %t : tensor<3x2xf32>
  %d = stablehlo.dot_general %e, %x, contracting_dims = [1] x [0]
      : (tensor<3x2xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %g = "stablehlo.gather"(%x, %i) {slice_sizes = array<i64: 1, 3>, dimension_numbers =
      #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0],
      index_vector_dim = 1>} : (tensor<2x3xf32>, tensor<1x1xi32>) -> tensor<1x3xf32>
  %c = stablehlo.custom_call @kernel(%g) {called_computations = [@main],
      operand_layouts = [dense<[1, 0]> : tensor<2xindex>],
      result_layouts = [dense<[0, 1]> : tensor<2xindex>]}
      : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %d, %c : tensor<3x3xf32>, tensor<1x3xf32>
}
"""
SERIALIZE = """
import pathlib, sys
from jaxlib.mlir.dialects import stablehlo
text = sys.stdin.read()
for version in sys.argv[2:]:
    data = stablehlo.serialize_portable_artifact_str(text, version)
    pathlib.Path(sys.argv[1], version).write_bytes(data)
pathlib.Path(sys.argv[1], "plain").write_bytes(stablehlo.deserialize_portable_artifact_str(data))
"""


def vhlo(body):
    """Before version 5, a VHLO op's attributes were in its dictionary too."""
    attributes = 'sym_name = "f", function_type = (tensor<2x3xf32>) -> (), sym_visibility = ""'
    text = f""""vhlo.func_v1"() ({{ ^bb0(%x: tensor<2x3xf32>): {body}
      "vhlo.return_v1"() : () -> () }})
      {{{attributes}, arg_attrs = [], res_attrs = []}} : () -> ()"""
    return irtext.to_bytecode(irtext.parse(text, allow_unregistered=True))


def test_ops_get_their_names_arrays_and_defaults_and_idle_casts_go(read):
    data = vhlo("""
      %y = builtin.unrealized_conversion_cast %x : tensor<2x3xf32> to tensor<2x3xf32>
      %t = "vhlo.transpose_v1"(%y) {permutation = dense<[1, 0]> : tensor<2xi64>}
          : (tensor<2x3xf32>) -> tensor<3x2xf32>
      "vhlo.call_v1"(%x) {callee = "f"} : (tensor<2x3xf32>) -> ()""")
    assert str(read(data)) == str(
        irtext.parse("""func.func @f(%x: tensor<2x3xf32>) {
          %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
          call @f(%x) : (tensor<2x3xf32>) -> ()
          return
        }""")
    )


def test_a_later_version_of_an_op_is_refused(read):
    data = vhlo('%y = "vhlo.abs_v2"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>')
    with pytest.raises(irtext.Error, match=r"does not know 'vhlo.abs_v2'"):
        read(data, allow_unregistered=True)


def test_the_module_of_a_jax_export_is_found_by_its_field(read):
    module, decoy = vhlo(""), irtext.to_bytecode(irtext.parse("module @derivative {}"))
    offsets = struct.pack("<16H", 32, 8, *[0] * 13, 4)
    table = struct.pack("<iI", len(offsets), 4 + len(decoy))
    vector = struct.pack("<I", len(module)) + module
    file = struct.pack("<I", 4 + len(offsets)) + offsets + table + decoy + vector + b"more"
    assert str(read(file)) == str(read(module))


@pytest.mark.skipif(not has_jaxlib(), reason="needs the extra `frameworks`")
def test_what_jaxlib_writes_for_old_and_new_versions_is_the_same_program(tmp_path):
    versions = ["0.9.0", "0.12.0", "0.14.0", "1.0.0", "1.15.0"]
    command = [frameworks_python(), "-c", SERIALIZE, tmp_path, *versions]
    subprocess.run(command, input=MAIN, text=True, check=True)
    for version in (*versions, "plain"):
        assert str(irtext.parse_file(tmp_path / version)) == str(irtext.parse(MAIN))
