"""Shapes of input on which a careless step takes quadratic time. Each takes a count."""

from __future__ import annotations

_OLD_ENCODING = '#sparse_tensor.encoding<{ dimLevelType = ["dense", "compressed"] }>'


def resources(count: int) -> str:
    ops = (f"%c{n} = arith.constant dense_resource<w{n}> : tensor<1xi32>\n" for n in range(count))
    blobs = ",\n".join(f'w{n}: "0x04000000{n:08X}"' for n in range(count))
    return f"{''.join(ops)}{{-# dialect_resources: {{ builtin: {{\n{blobs}\n}} }} #-}}\n"


def blocks(count: int) -> str:
    """Each block uses a value of the one before it, and may go halfway back."""
    lines = ["func.func @f(%c: i1, %v0: i32) {", "cf.br ^b1"]
    for n in range(1, count + 1):
        lines += (f"^b{n}:", f"%v{n} = arith.addi %v{n - 1}, %v0 : i32")
        lines.append(f"cf.cond_br %c, ^b{n + 1}, ^b{(n + 1) // 2}")
    return "\n".join([*lines, f"^b{count + 1}:", "return", "}\n"])


def casts(count: int) -> str:
    """Whether each subscript is a symbol depends on the allocation at the start of the chain."""
    lines = ["func.func @f(%n: index) {", "%zero = arith.constant 0 : index"]
    lines += ("affine.for %i = 0 to 4 {", "%m0 = memref.alloc(%n) : memref<?xf32>")
    for n in range(1, count + 1):
        lines += (
            f"%m{n} = memref.cast %m{n - 1} : memref<?xf32> to memref<?xf32>",
            f"%d{n} = memref.dim %m{n}, %zero : memref<?xf32>",
            f"%x{n} = affine.load %m0[symbol(%d{n})] : memref<?xf32>",
        )
    return "\n".join([*lines, "}", "return", "}\n"])


def _located(count: int, link: str) -> str:
    aliases = (f"#l{n + 1} = loc({link.format(n=n)})\n" for n in range(count))
    ops = (f"%c{n} = arith.constant {n} : i32 loc(#l{n + 1})\n" for n in range(count))
    return f'#l0 = loc("model.py":1:1)\n{"".join(aliases)}{"".join(ops)}'


def fused_locations(count: int) -> str:
    return _located(count, 'fused<"pass{n}">[#l{n}, "model.py":{n}:2]')


def call_sites(count: int) -> str:
    return _located(count, 'callsite("model.py":{n}:2 at #l{n})')


def undefined_names(count: int) -> str:
    uses = " ".join(f"%r{n} = arith.negf %undefined{n} : f32" for n in range(count))
    return f"func.func @f() {{ {uses} return }}\n"


def old_functions(count: int) -> str:
    function = "func.func @f{n}(%t: tensor<8x8xf32, {encoding}>) {{\n  return\n}}\n\n"
    return "".join(function.format(n=n, encoding=_OLD_ENCODING) for n in range(count))


def functions(count: int) -> str:
    """Each calls the one before it."""
    function = (
        "func.func @f{n}(%a: i32) -> i32 {{\n"
        "  %0 = call @f{earlier}(%a) : (i32) -> i32\n"
        "  return %0 : i32\n}}\n"
    )
    return "".join(function.format(n=n, earlier=max(n - 1, 0)) for n in range(count))


def long_function(count: int) -> str:
    steps = (
        f"%c{n} = arith.constant {n} : i32\n%v{n + 1} = arith.addi %v{n}, %c{n} : i32\n"
        for n in range(count // 2)
    )
    return f"func.func @f(%v0: i32) {{\n{''.join(steps)}return\n}}\n"


def constants(count: int) -> str:
    """A module on each line, with 2,500 elements."""
    rows = ", ".join([f"[{', '.join(['7'] * 50)}]"] * 49)
    constant = "%c = arith.constant dense<[[{first}], {rows}]> : tensor<50x50xi64>\n"
    return "".join(constant.format(first=", ".join([str(n)] * 50), rows=rows) for n in range(count))
