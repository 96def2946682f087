import pickle

import pytest

from irtext import Error
from irtext.core.values.affine import AffineConstant, AffineDim, AffineMap, AffineSymbol, IntegerSet

d0, d1, d2 = map(AffineDim, range(3))
s0, s1 = map(AffineSymbol, range(2))


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (4 + d0, "d0 + 4"),
        (s0 + d1, "d1 + s0"),
        (d1 + d0, "d0 + d1"),
        (d0 + 2 + d1 + 3, "d0 + d1 + 5"),
        (d0 * 2 + d0, "d0 * 3"),
        (d0 - d0, "0"),
        (1 - d0, "-d0 + 1"),
        (d0 - (d1 + s0), "d0 - (d1 + s0)"),
        (d0 - d1 * 3, "d0 - d1 * 3"),
        (d0 * 2 * s0, "(d0 * s0) * 2"),
        (d0 - d0 // 4 * 4, "d0 mod 4"),
        (d0 - d0 // s0 * s0, "d0 mod s0"),
        ((d0 * 8 + d1) // 4, "d0 * 2 + d1 floordiv 4"),
        ((d0 * 8 + d1) % 4, "d1 mod 4"),
        (d0 % 8 % 4, "d0 mod 4"),
        ((d0 * 8).ceildiv(4), "d0 * 2"),
        (AffineConstant(-7).ceildiv(2), "-3"),
        (7 // s0, "7 floordiv s0"),
        (d0 % 0, "d0 mod 0"),
    ],
)
def test_operators_simplify_as_mlir_does(expr, text):
    assert str(expr) == text


def test_overflow_is_refused_rather_than_wrapped():
    with pytest.raises(Error, match="overflows 64 bits: 9223372036854775808"):
        d0 + (2**63 - 1) + 1


def test_substitution_simplifies_and_keeps_what_is_not_replaced():
    assert (d0 * s0 + d1 + s1).substitute([d2], [0]) is d1 + s1


def test_evaluation_rounds_as_the_operators_say():
    quotients = AffineMap(1, 1, [d0 // s0, d0.ceildiv(s0), d0 % s0])
    assert quotients.evaluate([-7], [2]) == (-4, -3, 1)
    with pytest.raises(Error, match="division by zero"):
        quotients.evaluate([1], [0])
    with pytest.raises(Error, match="no value is given for 's0'"):
        quotients.evaluate([1])


def test_an_expression_knows_its_kind_and_takes_any_names():
    expr = d2 * s1 + d0
    assert not expr.is_pure_affine
    assert (d0 // 2 + s0 * 3).is_pure_affine
    assert expr.render("%i{}".format, "symbol(%n{})".format) == "%i2 * symbol(%n1) + %i0"


def test_a_long_sum_needs_no_recursion():
    count = 5000
    total = sum(AffineDim(at) * 4 for at in range(count))
    assert total.evaluate([1] * count) == 4 * count
    assert total.substitute([2] * count) is AffineConstant(8 * count)
    assert total // 4 is sum(map(AffineDim, range(count)))
    assert (total + s0) % 4 is s0 % 4
    assert pickle.loads(pickle.dumps(total)) is total


def test_maps_know_their_kind():
    assert AffineMap.identity(2).is_identity
    assert AffineMap.minor_identity(3, 2) is AffineMap(3, 0, [d1, d2])
    assert AffineMap(3, 0, [d1, d2]).is_minor_identity
    assert not AffineMap(3, 0, [d0, d1]).is_minor_identity
    assert AffineMap(2, 0, [d1, d0]).is_permutation
    assert not AffineMap(2, 0, [d1, d1]).is_permutation
    assert not AffineMap(1, 1, [d0]).is_permutation
    assert not AffineMap(3, 0, [d2, 0]).is_projected_permutation()
    assert AffineMap(3, 0, [d2, 0]).is_projected_permutation(allow_zeros=True)


def test_composition_puts_the_outer_symbols_first():
    composed = AffineMap(1, 1, [d0 * s0]).compose(AffineMap(2, 1, [d1 + s0]))
    assert composed.body == "(d0, d1)[s0, s1] -> ((d1 + s1) * s0)"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: AffineMap(1, 0, [d1]), "'d1' is not among the inputs"),
        (lambda: AffineMap.permutation([0, 0]), "not a permutation"),
        (lambda: AffineMap.identity(2).compose(AffineMap.identity(1)), "cannot follow"),
        (lambda: IntegerSet(1, 0, [s0], [True]), "'s0' is not among the inputs"),
        (lambda: IntegerSet(1, 0, [d0], []), "one equality flag for each constraint"),
        (lambda: IntegerSet(1, 0, [], []), "needs a constraint"),
    ],
)
def test_malformed_maps_and_sets_are_refused(build, message):
    with pytest.raises(Error, match=message):
        build()
