"""Print a file with f32 for f64 and 2x2 BSR for CSR, and all else as it was written."""

from sys import argv

from irtext import ir, parse_file, sparse, to_text

module, Encoding, bits = parse_file(argv[1]), sparse.Encoding, (0, 8, 16, 32, 64)
widths = [{"pos_width": pos, "crd_width": crd} for pos in bits for crd in bits]
blocked = {Encoding.csr(**each): Encoding.bsr(2, 2, **each) for each in widths}
print(to_text(ir.substitute(module, {ir.f64: ir.f32, **blocked}), as_written=True), end="")
