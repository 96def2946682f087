import math
import random

import pytest

from irtext import expr as E
from irtext.dtype import DataType
from irtext.expr.operators import BINARY_NODES, UNARY_NODES

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64, 4, 12)]
FLOATS = ["float16", "bfloat16", "float32", "float64"]
SPECIAL_FLOATS = [0.0, -0.0, 1.0, -1.0, 0.1, 0.5, -7.5, 65504.0, 2.0**24, 1e-7, 3e38, 1e-40]


class Generator:
    """Random well-typed expressions. `values` has a value for each free variable.

    One seed gives the same expression in each `mode`: over "variables", or over their values as
    "constants", which folds it as it is built. "nodes" mixes both and folds nothing.
    """

    def __init__(self, rng, mode="variables", dtypes=("bool", *INTEGERS, *FLOATS)):
        self.rng = random.Random(rng) if isinstance(rng, int) else rng
        self.mode = mode
        self.dtypes = [DataType(name) for name in dtypes]
        self.values = {}
        self.bound = []

    def number(self, dtype):
        rng = self.rng
        if dtype.is_vector:
            return tuple(self.number(dtype.element_of()) for _ in range(dtype.lanes))
        if dtype.is_bool:
            return rng.random() < 0.5
        if dtype.is_complex:
            return complex(*(self.number(DataType("float64")) for _ in range(2)))
        if dtype.is_float:
            if rng.random() < 0.06:
                return rng.choice([math.inf, -math.inf, math.nan])
            ordinary = rng.uniform(-2, 2) * 10 ** rng.randint(-2, 4)
            return rng.choice([rng.choice(SPECIAL_FLOATS), ordinary, ordinary])
        low, high = dtype.min(), dtype.max()
        small = rng.randint(max(low, -9), min(high, 9))
        return rng.choice([rng.choice([low, high]), small, small, rng.randint(low, high)])

    def given(self, value, type_):
        is_constant = self.rng.random() < 0.3
        hint = self.rng.choice(["x", "x", "y", None, "in", "int8", "i8", "1.a"])
        if is_constant or self.mode == "constants":
            return E.constant(value, type_)
        variable = E.var(hint, type_)
        self.values[variable] = value
        return variable

    def leaf(self, dtype):
        visible = [each for each in self.bound if each.type == dtype]
        if visible and self.rng.random() < 0.6:
            return self.rng.choice(visible)
        return self.given(self.number(dtype), dtype)

    def finish(self, node):
        return node if self.mode == "nodes" else E.folding.fold(node)

    def narrower(self, dtype):
        """A type that is promoted to this one."""
        other = self.rng.choice(self.dtypes)
        try:
            return other if E.promote_type(dtype, other) == dtype else dtype
        except ValueError:
            return dtype

    def pair(self, dtype, depth):
        operands = [self.expr(dtype, depth), self.expr(self.narrower(dtype), depth)]
        return operands[:: self.rng.choice([1, -1])]

    def any(self, depth=3):
        return self.expr(self.rng.choice(self.dtypes), depth)

    def expr(self, dtype, depth):
        if depth == 0:
            return self.leaf(dtype)
        makers = [self.arithmetic] * 4 + [self.unary, self.cast, self.cast, self.let]
        if dtype.is_scalar:
            makers += [self.choice, self.element]
        if dtype.is_bool:
            makers += [self.comparison] * 6 + [self.logic] * 4 * dtype.is_scalar
        if dtype.is_int or dtype.is_uint:
            makers += [self.shift]
        return self.rng.choice(makers)(dtype, self.rng.randint(max(depth - 2, 0), depth - 1))

    def arithmetic(self, dtype, depth):
        symbols = "+-*/" if dtype.is_complex else "+-*/%" if dtype.is_float else "+-*/%&|^"
        return self.finish(BINARY_NODES[self.rng.choice(symbols)](*self.pair(dtype, depth)))

    def unary(self, dtype, depth):
        symbols = "~" if dtype.is_bool else "-" if dtype.is_float or dtype.is_complex else "-~"
        return self.finish(UNARY_NODES[self.rng.choice(symbols)](self.expr(dtype, depth)))

    def cast(self, dtype, depth):
        sources = [each for each in self.dtypes if dtype.is_complex or not each.is_complex]
        return self.finish(E.Cast(self.expr(self.rng.choice(sources), depth), dtype))

    def comparison(self, dtype, depth):
        compared = self.rng.choice(self.dtypes)
        symbol = self.rng.choice(["==", "!="] + ["<", "<="] * 2 * (not compared.is_complex))
        return self.finish(BINARY_NODES[symbol](*self.pair(compared, depth)))

    def logic(self, dtype, depth):
        if self.rng.random() < 0.2:
            return self.finish(E.LogicalNot(self.expr(dtype, depth)))
        node = self.rng.choice([E.LogicalAnd, E.LogicalOr])
        return self.finish(node(self.expr(dtype, depth), self.expr(dtype, depth)))

    def shift(self, dtype, depth):
        count_type = DataType(self.rng.choice(["int8", "uint16", "int64"])).with_lanes(dtype.lanes)
        count = self.given(self.rng.randint(0, dtype.bits), count_type)
        node = self.rng.choice([E.LeftShift, E.RightShift])
        return self.finish(node(self.expr(dtype, depth), count))

    def choice(self, dtype, depth):
        condition = self.expr(DataType("bool"), depth)
        return self.finish(E.IfThenElse(condition, *self.pair(dtype, depth)))

    def let(self, dtype, depth):
        value = self.expr(self.narrower(dtype), depth)
        name = value if self.mode == "constants" else E.var("t", value.type)
        self.bound.append(name)
        body = self.expr(dtype, depth)
        self.bound.pop()
        return body if name is value else E.Let(name, value, body)

    def index(self, low, high):
        number = self.rng.randint(low, high)
        return self.given(number, self.rng.choice(["int8", "int64"] + ["uint8"] * (number >= 0)))

    def element(self, dtype, depth):
        rows = [[self.number(dtype) for _ in range(3)] for _ in range(2)]
        tensor = self.given(rows, E.TensorType(dtype, [2, 3]))
        if self.rng.random() < 0.4:
            tensor = tensor.write([self.index(0, 2), self.index(-1, 2)], self.expr(dtype, depth))
        if self.rng.random() < 0.4:
            row = tensor[self.index(0, 1), self.index(0, 1) : self.index(2, 3)]
            return row.read(self.index(-1, 2))
        return tensor[self.index(0, 1), self.index(0, 2)]


@pytest.fixture(scope="session")
def generator():
    return Generator


@pytest.fixture
def every_node():
    """Expressions that between them have each kind of node and of type."""
    x, n, b = E.var("x"), E.SymbolScope().symbol_var("n", "int64"), E.var("b", "bool")
    tensor, pointer = E.tensor_var("A", [4, n], layout=[1, 0]), E.var("p", E.PointerType("int8"))
    function = E.var("f", E.FunctionType(["int32", "float16"], "float32"))
    array = E.var("table", E.ArrayType(E.PointerType("void"), 3))
    pairs = {"&&": (b, b), "||": (b, b)}
    return [
        *(node(*pairs.get(symbol, (x, n))) for symbol, node in BINARY_NODES.items()),
        *(-x, E.bitwise_not(x), E.logical_not(b), E.if_then_else(b, x, 2.5), E.cast(x, "uint8")),
        *(tensor[x, 1], tensor.read([x, 9]), tensor[1:x, 2], tensor[:, x:], tensor[:2]),
        *(tensor.write([0, x], 1.5), tensor.write([0, x], 1.5, protected=False), array[2]),
        *(function(x, 0.1), E.Let(x, x + 1, x * x), ~x, E.deref(pointer + 1), E.Reference(x)),
        E.view(pointer, E.TensorType("int8", [n * 2, None]))[1, 2],
        E.tensor_pointer_var("view", [], "int8x4")[()],
        E.var("s", E.StringType()) + 'a "quoted" > \\ // ( é\n',
        E.constant([[1, 2], [3, 4]], E.TensorType("uint8", [2, 2])),
        *(E.constant([1, -2], "int8x2"), E.complex64(1 - 2j), E.cast(16, pointer.type)),
    ]
