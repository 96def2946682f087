import pytest

import irtext
from irtext.gpu import Target, annotate_threads, block_size, max_threads_per_block


def environment(limits):
    return f"#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, {limits}>"


def target(parameters):
    return Target.parse(environment(f"#spirv.resource_limits<{parameters}>"))


@pytest.mark.parametrize(
    ("parameters", "limit"), [("", 128), ("max_compute_workgroup_invocations = 0x20", 32)]
)
def test_the_thread_limit(parameters, limit):
    assert max_threads_per_block(target(parameters)) == limit


def test_each_axis_has_its_limit():
    assert block_size([256, 256, 256], target("")) == (128, 128, 64)
    module = irtext.parse("scf.forall (%i, %j) in (16, 16) {}")
    (op,) = annotate_threads(module, target("max_compute_workgroup_size = [8 : i32, 2, 1]"))
    assert op.attributes["irtext.block_size"].items == (8, 2, 1)


def test_limits_may_stand_in_an_alias():
    text = f"""#limits = #spirv.resource_limits<max_compute_workgroup_invocations = 16>
        module attributes {{a.b = {environment("#limits")}}} {{}}"""
    attribute = irtext.parse(text, allow_unregistered=True).attributes["a.b"]
    assert max_threads_per_block(Target.from_attribute(attribute)) == 16


@pytest.mark.parametrize("sizes", ["[8, 8]", "[8, 0, 8]", "8", '["x", 1, 1]'])
def test_malformed_axis_limits_are_refused(sizes):
    with pytest.raises(irtext.Error, match="must be"):
        target(f"max_compute_workgroup_size = {sizes}")
