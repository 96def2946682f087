"""Both forms of every declared op keep a resource, an alias, a `distinct` and an extra attribute.

The ops are those of the `%roundtrip` lit tests, so a new dialect joins by having such tests.
"""

import re
from itertools import count

import pytest

import irtext
from irtext import ir
from irtext.core.context import registry
from irtext.core.values.elements import element_size, scalar_type_of
from lit_ops import DIALECTS, chunks

ALIASED = irtext.parse_attribute("affine_map<(i) -> (i * 1009 + 13)>")
KEYS = (f"probe{number}" for number in count())
BYTES = ir.TensorType([2], ir.i8)


def resource_of(type_):
    data = b"\1" * (element_size(type_) * type_.element_count)
    return ir.DenseResourceElementsAttr(type_, ir.Resource(next(KEYS), data))


def probe():
    return ir.ArrayAttr([resource_of(BYTES), ALIASED, ir.DistinctAttr(), ir.DistinctAttr(ALIASED)])


def stand_ins(present):
    """Values that hold a probe, the likeliest to suit an op that has `present` first."""
    if isinstance(present, ir.DenseElementsAttr) and scalar_type_of(present.type.element_type):
        if present.type.element_count < 1000:
            yield resource_of(present.type)
    elif isinstance(present, ir.ArrayAttr) and present.items:
        for first in stand_ins(present.items[0]):
            yield ir.ArrayAttr([first, *present.items[1:]])
    elif isinstance(present, ir.DictionaryAttr):
        yield ir.DictionaryAttr([*present.entries, ("probe.entry", probe())])
    yield from (probe(), ir.DictionaryAttr({"probe.entry": probe()}), resource_of(BYTES))
    yield from (ir.DistinctAttr(), ALIASED)


def is_valid(op):
    try:
        irtext.verify(op)
    except irtext.Error:
        return False
    return True


def try_attribute(op, name, value, judge):
    """Set the attribute, unless that makes `judge` invalid."""
    before = dict(op.attributes)
    op.attributes[name] = value
    if is_valid(judge):
        return True
    op.attributes = before
    return False


def own_attributes_to_probe(op, done):
    for name, constraint in op.definition.attributes.items():
        present = op.attributes.get(name)
        if (place := (op.name, name, type(present))) not in done:
            done.add(place)
            yield from ((name, each) for each in stand_ins(present) if constraint.allows(each))


def read_back(module, *, generic=False):
    return irtext.parse(irtext.to_text(module, generic=generic), allow_unregistered=True)


def unnumbered(line):
    """One loss changes the numbers in all later lines."""
    return re.sub(r"(#[a-z]+|distinct\[)[0-9]*", r"\1", line)


def losses(module):
    """The lines of the generic form that do not come back from one of the two forms."""
    expected = irtext.to_text(module, generic=True).splitlines()
    for generic in (False, True):
        try:
            found = irtext.to_text(read_back(module, generic=generic), generic=True).splitlines()
        except irtext.Error as error:
            yield str(error)
            continue
        if found != expected:
            kept = set(map(unnumbered, found))
            lost = [line.strip() for line in expected if unnumbered(line) not in kept]
            yield "\n".join(lost[:3]) or "a line is added, moved or numbered otherwise"


def probe_chunk(module, done):
    """Put probes in each op that is the first of its name, and say which those are."""
    probed = []
    for op in [op for op in module.walk() if op.definition]:
        for name, value in own_attributes_to_probe(op, done):
            if op.attributes.get(name) is not value and try_attribute(op, name, value, module):
                probed.append(op)
                yield from losses(module)
        if op.name not in done:
            done.add(op.name)
            op.attributes["probe.extra"] = probe()
            probed.append(op)
    if probed:
        yield from losses(module)


@pytest.fixture(scope="module")
def survey():
    """What was probed, and what was lost in which chunk."""
    done, lost = set(), {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry.DEFAULT_CONTEXT, "_switched_on", set(DIALECTS))
        for chunk, parsed in chunks():
            if all(op.name in done for op in parsed.walk() if op.definition):
                continue
            # The custom form has normal forms, such as of affine maps. Those are no loss.
            if found := next(probe_chunk(read_back(parsed), done), None):
                lost[f"{chunk.name}:{chunk.first_line}"] = found
    return done, lost


def test_every_probe_reads_back_from_both_forms(survey):
    _, lost = survey
    assert not lost, "\n\n".join(f"{place}\n{text}" for place, text in lost.items())


@pytest.mark.parametrize("name", DIALECTS)
def test_every_op_was_probed(name, survey):
    done, _ = survey
    dialect = registry.bundled_dialect(name)
    # An open family has as many ops as other tests have named, and all are alike.
    shapes = {each.parse for op, each in dialect.ops.items() if op in done and each.parse}
    alike = shapes if dialect.declare_on_demand else ()
    assert [
        op for op, each in dialect.ops.items() if op not in done and each.parse not in alike
    ] == []
