import pickle

import pytest

import irtext
from irtext.gpu import Target, get_sm_version, max_threads_per_block


@pytest.mark.parametrize(
    ("target", "limit"),
    [
        (Target("cuda"), 1024),
        (Target("rocm"), 256),
        (Target("metal"), 256),
        (Target("opencl"), 256),
        (Target("cuda", attributes={"max_num_threads": 512}), 512),
        (Target("cuda", attributes={"max_num_threads": 512, "max_threads_per_block": 128}), 128),
    ],
)
def test_max_threads_per_block(target, limit):
    assert max_threads_per_block(target) == limit


@pytest.mark.parametrize("limit", [0, -1, "64", 1.5])
def test_a_limit_must_be_a_positive_integer(limit):
    with pytest.raises(ValueError, match="positive integer"):
        Target("cuda", attributes={"max_num_threads": limit})


def test_sm_versions():
    versions = {"sm_75": 75, "sm_80": 80, "sm_100": 100, "80": 80}
    versions |= {"sm_90a": 90, "sm_100f": 100, "sm_120a": 120}
    versions |= dict.fromkeys(["compute_80", "SM_80", "sm_", "", "sm_8sm_0", None, "sm_²"], -1)
    assert {arch: get_sm_version(Target("cuda", arch=arch)) for arch in versions} == versions
    assert get_sm_version(Target("rocm", arch="sm_80")) == -1


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("sm_90a", Target("cuda", "sm_90a")),
        ("gfx90a", Target("rocm", "gfx90a")),
        ("gfx1100", Target("rocm", "gfx1100")),
        ("metal", Target("metal")),
        ("#nvvm.target", Target("cuda", "sm_50")),
        ("#nvvm.target<>", Target("cuda", "sm_50")),
        ("#rocdl.target", Target("rocm", "gfx900")),
        ('#nvvm.target<chip = "sm_80", O = 3>', Target("cuda", "sm_80", {"O": 3})),
        ('#rocdl.target<abi = "500", chip = "gfx90a">', Target("rocm", "gfx90a", {"abi": "500"})),
        ('#xevm.target<chip = "pvc">', Target("xevm", "pvc")),
        (
            "#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, "
            "#spirv.resource_limits<max_compute_workgroup_invocations = 32>>",
            Target("spirv", attributes={"max_threads_per_block": 32}),
        ),
    ],
)
def test_a_target_is_read_from_a_name_or_from_mlir(text, target):
    assert {Target.parse(text)} == {target}
    assert pickle.loads(pickle.dumps(target)) == target


def test_a_chip_named_inside_another_parameter_is_not_the_targets():
    text = '#nvvm.target<flags = {chip = "sm_90"}, features = "chip = \\"sm_80\\"", link = ["a>"]>'
    assert get_sm_version(Target.parse(text)) == 50


REFUSED = {
    '#nvvm.target<chip = "">': "cannot be empty",
    '#nvvm.target<triple = "">': "cannot be empty",
    "#nvvm.target<O = 4>": "between 0 and 3",
    '#nvvm.target<chip = "sm_10">': "sm_20 or later",
    '#nvvm.target<chip = "banana">': "sm_20 or later",
    "#nvvm.target<chip = 80>": "must be a string",
    "#nvvm.target<O = 1, O = 2>": "duplicate or unknown",
    '#nvvm.target<abi = "600">': "duplicate or unknown",
    "#nvvm.target<link = [1]>": "must be strings",
    "#nvvm.target<O 1>": "expected '='",
    "#nvvm.target<O = 1,>": "expected a parameter name",
    "#nvvm.targets": "expected #nvvm.target",
    "#nvvm.target x": "unexpected text",
    "sm80": "unknown target",
}


@pytest.mark.parametrize(("text", "message"), REFUSED.items())
def test_a_bad_target_is_refused(text, message):
    with pytest.raises(irtext.Error, match=message):
        Target.parse(text)


def test_mlir_opt_refuses_those_targets_too(mlir_opt):
    # mlir-opt can let a chip without a number through.
    targets = [target for target in REFUSED if "banana" not in target]
    text = "// -----\n".join(f"gpu.module @k [{target}] {{}}\n" for target in targets)
    assert "gpu.module" not in mlir_opt(text, "--split-input-file").stdout


def test_a_gpu_module_lists_its_targets():
    module = irtext.parse(
        """
        #flags = {fast}
        "gpu.module"() <{sym_name = "k", targets = [
          #nvvm.target<O = 3, chip = "banana", flags = #flags, verifyTarget = false>,
          #rocdl.target<chip = "gfx90a", features = "+xnack">
        ]}> ({^bb0:}) : () -> ()
        """,
        allow_unregistered=True,
    )
    assert list(map(str, Target.of_module(module.body.operations[0]))) == ["banana", "gfx90a"]
    with pytest.raises(irtext.Error, match=r"not a gpu\.module"):
        Target.of_module(module)


def test_a_parameter_that_is_written_with_its_default_is_kept():
    assert Target.parse("#nvvm.target<O = 2>").attributes == {"O": 2}
