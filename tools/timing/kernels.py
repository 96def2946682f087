"""Generated functions in `func`, `arith`, `scf`, `memref` and `linalg`, no two of them alike."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from random import Random

_SIZES = (2, 3, 4, 7, 8, 12, 16, 24, 32, 48, 56, 64, 96, 100, 128, 224, 256, 384, 512, 768, 1024)
_ELEMENTS = ("f32", "f32", "f32", "f64", "f16", "bf16", "i8", "i16", "i32", "i64")
_WORDS = ("gate", "bias", "query", "key", "state", "flux", "grad", "mask", "tile", "norm", "proj")
_FLOAT_OPS = ("addf", "mulf", "subf", "divf", "maximumf", "minimumf")
_INTEGER_OPS = ("addi", "muli", "subi", "andi", "xori", "maxsi", "shli")
_OP_START = re.compile(r"^ *(?:%.* = )?(?:\w+\.\w+|return)\b", re.MULTILINE)
_UNWRITTEN_OPS = {"scf.for %i": 1, "scf.for %j": 1, "linalg.fill": 1, "linalg.matmul": 3}


class Kernel:
    """Random choices for one function, and a method for each shape that it can take."""

    def __init__(self, random: Random, number: int) -> None:
        self.random = random
        self.name = f"{random.choice(_WORDS)}_{random.choice(_WORDS)}_{number}"
        self.element = random.choice(_ELEMENTS)
        self.is_float = "f" in self.element
        self.m, self.n, self.k = random.choices(_SIZES, k=3)
        self._serials = count()

    def fresh(self) -> str:
        return f"%{self.random.choice(_WORDS)}{next(self._serials)}"

    def constant(self, name: str) -> str:
        random = self.random
        value = f"{random.uniform(-9, 9):.3f}" if self.is_float else random.randrange(-100, 100)
        return f"{name} = arith.constant {value} : {self.element}"

    def shaped(self, kind: str, *sizes: int | str) -> str:
        return f"{kind}<{'x'.join(map(str, sizes))}x{self.element}>"

    def arithmetic(self, inputs: list[str], result: str) -> str:
        """A few scalar ops that lead from the inputs to `result`."""
        values, lines = list(inputs), []
        for name in [*(self.fresh() for _ in range(self.random.randrange(6))), result]:
            left, right = values[-1], self.random.choice(values)
            if self.random.random() < 0.25:
                lines.append(self.constant(right := self.fresh()))
            lines.append(self._combine(name, left, right))
            values.append(name)
        return "\n".join(lines)

    def _combine(self, name: str, left: str, right: str) -> str:
        if self.random.random() < 0.15:
            test, compare = self.fresh(), "cmpf ogt" if self.is_float else "cmpi slt"
            return f"""{test} = arith.{compare}, {left}, {right} : {self.element}
                {name} = arith.select {test}, {left}, {right} : {self.element}"""
        op = self.random.choice(_FLOAT_OPS if self.is_float else _INTEGER_OPS)
        return f"{name} = arith.{op} {left}, {right} : {self.element}"

    def loop_nest(self) -> str:
        m, n, k = self.m, self.n, self.k
        a, b, c = (self.shaped("memref", *sizes) for sizes in ((m, k), (k, n), (m, n)))
        return f"""func.func @{self.name}(%a: {a}, %b: {b}, %c: {c}) {{
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %m = arith.constant {m} : index
            %n = arith.constant {n} : index
            %k = arith.constant {k} : index
            {self.constant("%init")}
            scf.for %i = %c0 to %m step %c1 {{
            scf.for %j = %c0 to %n step %c1 {{
            %sum = scf.for %p = %c0 to %k step %c1 iter_args(%acc = %init) -> ({self.element}) {{
            %x = memref.load %a[%i, %p] : {a}
            %y = memref.load %b[%p, %j] : {b}
            {self.arithmetic(["%acc", "%x", "%y"], "%next")}
            scf.yield %next : {self.element}
            }}
            memref.store %sum, %c[%i, %j] : {c}
            }}
            }}
            return
            }}"""

    def filter(self) -> str:
        source, target = self.shaped("memref", "?"), self.shaped("memref", self.n)
        return f"""func.func @{self.name}(%in: {source}, %limit: index) -> {target} {{
            %c0 = arith.constant 0 : index
            %step = arith.constant {self.random.randrange(1, 9)} : index
            %size = memref.dim %in, %c0 : {source}
            %out = memref.alloc() {{alignment = {self.random.choice((16, 64))} : i64}} : {target}
            scf.for %i = %c0 to %size step %step {{
            %inside = arith.cmpi ult, %i, %limit : index
            %kept = scf.if %inside -> ({self.element}) {{
            %x = memref.load %in[%i] : {source}
            {self.arithmetic(["%x"], "%y")}
            scf.yield %y : {self.element}
            }} else {{
            {self.constant("%pad")}
            scf.yield %pad : {self.element}
            }}
            memref.store %kept, %out[%i] : {target}
            }}
            return %out : {target}
            }}"""

    def generic(self) -> str:
        sizes = dict(
            zip("ijk"[: self.random.randint(2, 3)], (self.m, self.n, self.k), strict=False)
        )
        loops = list(sizes)
        indices = (
            loops,
            self.random.sample(loops, self.random.randint(1, len(loops))),
            loops[: self.random.randint(1, len(loops))],
        )
        a, b, c = (self.shaped("tensor", *(sizes[each] for each in used)) for used in indices)
        maps = (f"affine_map<({', '.join(loops)}) -> ({', '.join(used)})>" for used in indices)
        iterators = ('"parallel"' if each in indices[2] else '"reduction"' for each in loops)
        return f"""func.func @{self.name}(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
            %result = linalg.generic {{indexing_maps = [{", ".join(maps)}],
            iterator_types = [{", ".join(iterators)}]}} ins(%a, %b : {a}, {b}) outs(%c : {c}) {{
            ^bb0(%x: {self.element}, %y: {self.element}, %z: {self.element}):
            {self.arithmetic(["%z", "%y", "%x"], "%next")}
            linalg.yield %next : {self.element}
            }} -> {c}
            return %result : {c}
            }}"""

    def layer(self) -> str:
        m, n, k = self.m, self.n, self.k
        a, b, c = (self.shaped("tensor", *sizes) for sizes in ((m, k), (k, n), (m, n)))
        return f"""func.func private @{self.name}_hook({c}) -> {c}
            func.func @{self.name}(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
            {self.constant("%init")}
            %filled = linalg.fill ins(%init : {self.element}) outs(%c : {c}) -> {c}
            %product = linalg.matmul ins(%a, %b : {a}, {b}) outs(%filled : {c}) -> {c}
            %result = func.call @{self.name}_hook(%product) : ({c}) -> {c}
            return %result : {c}
            }}"""


def kernels(ops: int, seed: int = 0) -> Iterator[str]:
    """Functions with about this many ops in all."""
    random = Random(seed)
    shapes = (Kernel.loop_nest, Kernel.filter, Kernel.generic, Kernel.layer)
    for number in count():
        text = random.choice(shapes)(Kernel(random, number))
        yield _indent(text)
        ops -= len(_OP_START.findall(text))
        ops -= sum(text.count(cue) * implied for cue, implied in _UNWRITTEN_OPS.items())
        if ops <= 0:
            return


def small_kernel() -> str:
    """About 20 lines."""
    return _indent(Kernel(Random(1), 0).loop_nest())


def _indent(text: str) -> str:
    depth, lines = 0, []
    for line in map(str.strip, text.split("\n")):
        depth -= line.startswith("}")
        lines.append("  " * depth + line + "\n")
        depth += line.endswith("{")
    return "".join(lines)
