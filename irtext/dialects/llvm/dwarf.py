"""The names of DWARF's constants, as parameters of debug info."""

from __future__ import annotations

from irtext.diagnostics import Error
from irtext.syntax.formats.parameters import ParameterKind
from irtext.syntax.reading.values import ValueReader

# Extensions that LLVM can name but does not emit are taken on trust.
_VENDORS = [
    "ALTIUM",
    "APPLE",
    "BORLAND",
    "GDB",
    "GHS",
    "GNU",
    "GOOGLE",
    "HP",
    "INTEL",
    "MIPS",
    "PGI",
    "SUN",
    "UPC",
    "WASM",
]


def _constant(noun: str, prefix: str, words: str) -> ParameterKind:
    names = {prefix + word for word in words.split()}
    extensions = tuple(f"{prefix}{vendor}_" for vendor in _VENDORS)

    def convert(name: str) -> str:
        if name not in names and not name.startswith(extensions):
            raise Error(f"invalid debug info {noun} name: {name}")
        return name

    def read(reader: ValueReader) -> str | None:
        start, name = reader.pos, reader.optional_keyword()
        try:
            return name and convert(name)
        except Error as error:
            raise error.placed(reader.source, start) from None

    return ParameterKind(f"a name such as {min(names)}", read, lambda name, _: name, convert)


TAG = _constant(
    "tag",
    "DW_TAG_",
    " ".join(
        f"{kind}_type"
        for kind in [
            "array",
            "atomic",
            "base",
            "class",
            "coarray",
            "const",
            "dynamic",
            "enumeration",
            "file",
            "immutable",
            "interface",
            "packed",
            "pointer",
            "ptr_to_member",
            "reference",
            "restrict",
            "rvalue_reference",
            "set",
            "shared",
            "string",
            "structure",
            "subrange",
            "subroutine",
            "thrown",
            "union",
            "unspecified",
            "volatile",
            "LLVM_ptrauth",
        ]
    )
    + """ access_declaration call_site call_site_parameter catch_block class_template common_block
    common_inclusion compile_unit condition constant dwarf_procedure entry_point enumerator
    formal_parameter format_label friend function_template generic_subrange imported_declaration
    imported_module imported_unit inheritance inlined_subroutine label lexical_block member module
    namelist namelist_item namespace null partial_unit skeleton_unit subprogram template_alias
    template_type_parameter template_value_parameter try_block type_unit typedef
    unspecified_parameters variable variant variant_part with_stmt LLVM_annotation""",
)

_ENCODINGS = """address boolean complex_float float signed signed_char unsigned unsigned_char
imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float
UTF UCS ASCII"""
ENCODING = _constant("encoding", "DW_ATE_", _ENCODINGS)
ENCODING_NAMES = {number: f"DW_ATE_{word}" for number, word in enumerate(_ENCODINGS.split(), 1)}

LANGUAGE = _constant(
    "language",
    "DW_LANG_",
    """Ada83 Ada95 Ada2005 Ada2012 Assembly BLISS C C89 C99 C11 C17 C_plus_plus C_plus_plus_03
    C_plus_plus_11 C_plus_plus_14 C_plus_plus_17 C_plus_plus_20 C_sharp CPP_for_OpenCL Cobol74
    Cobol85 Crystal D Dylan Fortran77 Fortran90 Fortran95 Fortran03 Fortran08 Fortran18 GLSL
    GLSL_ES Go HIP HLSL Haskell Hylo Java Julia Kotlin Metal Mips_Assembler Modula2 Modula3 Mojo
    Move OCaml ObjC ObjC_plus_plus OpenCL OpenCL_CPP PLI Pascal83 Python RenderScript Ruby Rust
    SYCL Swift UPC Zig""",
)

CONVENTION = _constant(
    "calling convention",
    "DW_CC_",
    "normal program nocall pass_by_reference pass_by_value "
    + " ".join(
        f"LLVM_{name}"
        for name in [
            "AAPCS",
            "AAPCS_VFP",
            "DeviceKernel",
            "IntelOclBicc",
            "M68kRTD",
            "PreserveAll",
            "PreserveMost",
            "PreserveNone",
            "RISCVVLSCall",
            "RISCVVectorCall",
            "SpirFunction",
            "Swift",
            "SwiftTail",
            "Win64",
            "X86RegCall",
            "X86_64SysV",
            "vectorcall",
        ]
    ),
)

OPERATION = _constant(
    "operation encoding",
    "DW_OP_",
    " ".join(
        [
            *(f"{stem}{number}" for stem in ("lit", "reg", "breg") for number in range(32)),
            *(f"const{size}{sign}" for size in ("", 1, 2, 4, 8) for sign in "su"),
            """abs addr addrx and bit_piece bra bregx call2 call4 call_frame_cfa call_ref
            const_type constx convert deref deref_size deref_type div drop dup entry_value eq fbreg
            form_tls_address ge gt implicit_pointer implicit_value le lt minus mod mul ne neg nop
            not or over pick piece plus plus_uconst push_object_address regval_type regx
            reinterpret rot shl shr shra skip stack_value swap xderef xderef_size xderef_type xor
            LLVM_arg LLVM_convert LLVM_entry_value LLVM_extract_bits_sext LLVM_extract_bits_zext
            LLVM_fragment LLVM_implicit_pointer LLVM_tag_offset LLVM_user""",
        ]
    ),
)
