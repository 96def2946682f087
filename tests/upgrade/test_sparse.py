import pytest

import irtext
from irtext.diagnostics import Source
from irtext.upgrade import upgrade

ALIASES = """\
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
!T = tensor<8x8xf32, #csr>
!V = tensor<?xf32>
!P = tensor<9xindex>
!C = tensor<?xindex>
!M = memref<?xindex>
!S = !sparse_tensor.storage_specifier<#csr>
"""
ARGUMENTS = (
    "%t: !T, %csc: tensor<8x8xf32, #csc>, %coo: tensor<8x8xf32, #coo>, %v: !V, %p: !P, %c: !C, "
    "%m: !M, %s: !S, %n: index, %x: f32"
)
UNPACK = (
    "sparse_tensor.unpack %t : !T outs(%v, %p, %c : !V, !P, !C) -> !V, (!P, !C), i8, (i16, i32)"
)
DISASSEMBLE = (
    "sparse_tensor.disassemble %t : !T out_lvls(%p, %c : !P, !C) out_vals(%v : !V) "
    "-> (!P, !C), !V, (i16, i32), i8"
)
TWO_KEYS, ONE_KEY = "affine_map<(d0, d1) -> (d0, d1)>", "affine_map<(d0) -> (d0)>"

MECHANICAL = [
    (
        "%r = sparse_tensor.pointers %t { dimension = 1 : index } : !T to !M",
        "%r = sparse_tensor.positions %t { level = 1 : index } : !T to !M",
    ),
    (
        '%r = "sparse_tensor.indices"(%t) {dimension = 1 : index} : (!T) -> !M',
        '%r = "sparse_tensor.coordinates"(%t) {level = 1 : index} : (!T) -> !M',
    ),
    (
        "%1 = arith.constant 1 : index\n%r = sparse_tensor.indices %t, %1 : !T to !M",
        "%1 = arith.constant 1 : index\n"
        "%r = sparse_tensor.coordinates %t {level = 1 : index} : !T to !M",
    ),
    (
        "%r = sparse_tensor.indices_buffer %coo : tensor<8x8xf32, #coo> to !M",
        "%r = sparse_tensor.coordinates_buffer %coo : tensor<8x8xf32, #coo> to !M",
    ),
    (
        "%r = sparse_tensor.pack %v, %p, %c  // CSR\n  : !V,\n !P, !C to !T",
        "%r = sparse_tensor.assemble (%p, %c), %v  // CSR\n  : (!P,\n !C), !V to !T",
    ),
    (
        "%r = sparse_tensor.assemble %v, %p, %c : !V, !P, !C to !T",
        "%r = sparse_tensor.assemble (%p, %c), %v : (!P, !C), !V to !T",
    ),
    (f"%a, %b, %d, %e, %f, %g = {UNPACK}", f"%b, %d, %a, %f, %g, %e = {DISASSEMBLE}"),
    (
        f"%r:6 = {UNPACK}\n%u = arith.addi %r #3, %r#3 : i8\n%w = tensor.rank %r : !V",
        f"%r:6 = {DISASSEMBLE}\n%u = arith.addi %r #5, %r#5 : i8\n%w = tensor.rank %r#2 : !V",
    ),
    *(
        (
            f"%k = {constant}\n%r = sparse_tensor.pointers %t, %k : !T to !M",
            f"%k = {constant}\n%r = sparse_tensor.positions %t {{level = 1 : index}} : !T to !M",
        )
        for constant in (
            "arith.constant {a.id = 0} 1 : index",
            '"arith.constant"() {a.id = 0, value = 1 : index} : () -> index',
        )
    ),
    (f"%a, %b:2, %d, %e:2 = {UNPACK}", f"%b:2, %a, %e:2, %d = {DISASSEMBLE}"),
    (
        f"%r:6 = {UNPACK}\n%u = sparse_tensor.pack %r#0, %r#1, %r#2 : !V, !P, !C to !T",
        f"%r:6 = {DISASSEMBLE}\n"
        "%u = sparse_tensor.assemble (%r#0, %r#1), %r#2 : (!P, !C), !V to !T",
    ),
    (
        "%r = sparse_tensor.init [%n, %n] : tensor<4x?xf32, #csr>",
        "%r = tensor.empty(%n) : tensor<4x?xf32, #csr>",
    ),
    ("%r = linalg.init_tensor [%n] : !V", "%r = tensor.empty(%n) : !V"),
    ("%r = linalg.init_tensor [9] : !P", "%r = tensor.empty() : !P"),
    ("sparse_tensor.release %t : !T", "bufferization.dealloc_tensor %t : !T"),
    (
        "%r = sparse_tensor.insert %x into %t[%n, %n] : !T\n%l = sparse_tensor.load %r : !T",
        "%r = tensor.insert %x into %t[%n, %n] : !T\n%l = sparse_tensor.load %r : !T",
    ),
    (
        "sparse_tensor.sort_coo heap_sort %n, %m {nx = 2 : index, ny = 1 : index} : !M",
        f"sparse_tensor.sort heap_sort %n, %m {{perm_map = {TWO_KEYS}, ny = 1 : index}} : !M",
    ),
    (
        "sparse_tensor.sort quick_sort %n, %m jointly %m : !M jointly !M",
        f"sparse_tensor.sort quick_sort %n, %m jointly %m {{perm_map = {ONE_KEY}}} : !M jointly !M",
    ),
    (
        "sparse_tensor.sort stable %n, %m : !M",
        f"sparse_tensor.sort insertion_sort_stable %n, %m {{perm_map = {ONE_KEY}}} : !M",
    ),
    (
        "sparse_tensor.sort_coo %n, %m : !M",
        f"sparse_tensor.sort quick_sort %n, %m {{perm_map = {ONE_KEY}}} : !M",
    ),
    (
        '%1 = arith.constant 1 : index\n%r = "sparse_tensor.pointers"(%t, %1) : (!T, index) -> !M',
        "%1 = arith.constant 1 : index\n"
        '%r = "sparse_tensor.positions"(%t) {level = 1 : index} : (!T) -> !M',
    ),
    (
        "%r = sparse_tensor.storage_specifier.get %s ptr_mem_sz at 1 : !S to index",
        "%r = sparse_tensor.storage_specifier.get %s pos_mem_sz at 1 : !S",
    ),
    (
        "%r = sparse_tensor.storage_specifier.set %s dim_sz at 0 with %n : index, !S",
        "%r = sparse_tensor.storage_specifier.set %s lvl_sz at 0 with %n : !S",
    ),
    (
        "%r:4 = sparse_tensor.expand %t : !T to memref<?xf32>, memref<?xi1>, !M, index",
        "%r:4 = sparse_tensor.expand %t : !T to memref<?xf32>, memref<?xi1>, !M",
    ),
    (
        "%f = ub.poison : !llvm.ptr<i8>\n%r = sparse_tensor.new %f : !llvm.ptr<i8> to !T",
        "%f = ub.poison : !llvm.ptr\n%r = sparse_tensor.new %f : !llvm.ptr to !T",
    ),
    (
        "%r = memref.buffer_cast %c : !M",
        "%r = bufferization.to_buffer %c : tensor<?xindex> to !M",
    ),
    (
        "%r = bufferization.to_memref %v : memref<?xf32, strided<[?]>>",
        "%r = bufferization.to_buffer %v : tensor<?xf32> to memref<?xf32, strided<[?]>>",
    ),
    (
        "%r = memref.tensor_load %m : !M",
        "%r = bufferization.to_tensor %m : !M to tensor<?xindex>",
    ),
    (
        "%r = bufferization.to_tensor %m restrict : !M",
        "%r = bufferization.to_tensor %m restrict : !M to tensor<?xindex>",
    ),
]


def in_function(body):
    return f"{ALIASES}func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}\n"


def encoding(entries):
    return f"#sparse_tensor.encoding<{{ {entries} }}>"


def upgraded(text):
    result = upgrade(Source(text))
    assert upgrade(Source(result.text)).text == result.text
    return result


@pytest.mark.parametrize(("old", "new"), MECHANICAL)
def test_mechanical_op_changes_are_made(old, new):
    result = upgraded(in_function(old))
    assert (result.text, result.remarks) == (in_function(new), ())
    irtext.parse(result.text)


def test_mlir_opt_accepts_the_upgraded_ops(mlir_opt):
    chunks = [upgraded(in_function(old)).text for old, _ in MECHANICAL]
    assert mlir_opt("// -----\n".join(chunks), "--split-input-file").stderr == ""


@pytest.mark.parametrize(
    ("old", "reason"),
    [
        ("%r = sparse_tensor.pointers %t, %n : !T to !M", "%n is not a constant"),
        (
            "a.b { %k = arith.constant 1 : index }\n"
            "a.b(%k) { %r = sparse_tensor.pointers %t, %k : !T to !M }",
            "%k is not a constant",
        ),
        (
            "%r = sparse_tensor.indices %coo {dimension = 1 : index} : tensor<8x8xf32, #coo> to !M",
            "strided",
        ),
        ("%r = sparse_tensor.pack %v, %c : !V, !C to !T", "needs all 3"),
        (f"%a:2, %b:4 = {UNPACK}", "name of its own"),
        ("%r = sparse_tensor.insert %x into %csc[%n, %n] : tensor<8x8xf32, #csc>", "level coord"),
        ("sparse_tensor.insert %x into %t[%n, %n] : !T", "result is unused"),
        ("sparse_tensor.sort heap_sort %n, %m, %m : !M, !M", "one buffer"),
        (
            "%r = memref.reinterpret_cast %m to offset: [%n], sizes: [%n], strides: [1] : !M to !M",
            "%n is 0",
        ),
        ("%r = sparse_tensor.storage_specifier.get %s val_mem_sz : !S to i64", "not i64"),
        ("sparse_tensor.lex_insert %t, %m, %x : !T, !M, f32", "tensor.insert"),
        ("sparse_tensor.compress %t, %m : !T, !M", "returns the tensor"),
        ("%r = sparse_tensor.new expand_symmetry %n : index to !T", "no direct form"),
        ('%r = "sparse_tensor.init"(%n) : (index) -> !T', "custom form"),
        ("%r = sparse_tensor.insert %x into %t[%n, %n] : !T", "result is unused"),
        ("%r = arith.largest %x, %x : f32", "still not valid: custom op 'arith.largest'"),
        ("%r = tensor.extract_slice %p[8] [2] [1] : !P to tensor<2xindex>", "out-of-bounds"),
        ("%r = tensor.expand_shape %v [[0, 1]] : !V into tensor<?x?xf32>", "nothing tells how"),
        ("%r = constant unit", "type none"),
        ("%r = linalg.range %n : %n : %n : !linalg.range", "plain values"),
        ("linalg.copy(%m, %m) {inputPermutation = affine_map<(i) -> (i)>} : !M, !M", "permutes"),
        ("%r = linalg.elemwise_unary ins(%c : !C) outs(%v : !V) -> !V", "casts its inputs"),
        ("%r = scf.foreach_thread (%i) in (%n) -> (!V) {}", "shared_outs"),
        ("scf.foreach_thread (%i) in (%n) {} {thread_dim_mapping = [0]}", "which processors"),
        ("a.b " + encoding('lvlTypes = ["dense"], owner = 1'), "key 'owner'"),
        ("a.b " + encoding('lvlTypes = ["dense", "singleton"]'), "before singleton level"),
        ("a.b " + encoding('lvlTypes = ["packed"]'), "malformed"),
    ],
)
def test_what_is_not_safe_is_left_alone_and_listed(old, reason):
    text = in_function(old)
    result = upgraded(text)
    (remark,) = result.remarks
    assert result.text == text
    assert (remark.severity, remark.line) == ("error", text.count("\n") - 2)
    assert reason in remark.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            'dimLevelType = ["dense", "compressed"], dimOrdering = #swap, indexBitWidth = 8',
            "map = (d0, d1) -> (d1 : dense, d0 : compressed), crdWidth = 8",
        ),
        (
            'lvlTypes = ["compressed-hi-nu", "singleton"], pointerBitWidth = 32',
            "map = (d0, d1) -> (d0 : loose_compressed(nonunique), d1 : singleton), posWidth = 32",
        ),
        (
            "map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : block2_4)",
            "map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])",
        ),
    ],
)
@pytest.mark.parametrize("place", ["#e = {}", "a.b : tensor<8x8xf32, {}>", "a.b : !a.t<[8], {}>"])
def test_encodings_are_upgraded_wherever_they_stand(place, old, new):
    prefix = "#swap = affine_map<(i, j) -> (j, i)>\n"
    result = upgraded(prefix + place.format(encoding(old)))
    assert (result.text, result.remarks) == (prefix + place.format(encoding(new)), ())


def test_old_dtype_names_are_upgraded_and_others_stay():
    text = "#a = [#irtext.dtype<{}>, #irtext<dtype<{}>>, #irtext.dtype<f32x4>]"
    result = upgraded(text.format("e4m3_float8x4", "e5m2_float8"))
    assert result.text == text.format("float8_e4m3fnx4", "float8_e5m2")


def test_a_preview_map_is_upgraded_only_if_ignoring_its_expressions_made_no_difference():
    rows = "#e = " + encoding("NEW_SYNTAX = (i, j) -> (i : dense, j : compressed)")
    result = upgraded(rows)
    assert (result.text, result.remarks) == (rows.replace("NEW_SYNTAX", "map"), ())
    columns = "#e = " + encoding("NEW_SYNTAX = (i, j) -> (j : dense, i : compressed)")
    result = upgraded(columns)
    assert (result.text, [remark.severity for remark in result.remarks]) == (columns, ["error"])


def test_comments_and_strings_stay_and_check_lines_are_listed():
    old = encoding("dimLevelType = [dense]")
    text = f'// Once {old}\n// CHECK-SAME: {old}\na.b "{old}"\n'
    result = upgraded(text)
    assert result.text == text
    assert [(remark.severity, remark.line) for remark in result.remarks] == [("error", 2)]


def test_remarks_have_their_lines_in_the_old_text_and_in_the_new():
    shrinking = encoding('lvlTypes = ["dense"],\r\n dimOrdering = affine_map<(i) -> (i)>')
    chunk = f"#e = {shrinking}\r\nsparse_tensor.tensor\r\n// CHECK: lvlTypes\r\n"
    result = upgraded(f"{chunk}// -----\r\n{chunk}")
    assert [remark.line for remark in result.remarks] == [3, 4, 8, 9]
    assert [remark.line for remark in result.remarks_after] == [2, 3, 6, 7]
    assert "\n" not in result.text.replace("\r\n", "")
