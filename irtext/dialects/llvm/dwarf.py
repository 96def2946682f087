"""The names and numbers of DWARF's constants, as parameters of debug info."""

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


def _numbered(prefix: str, runs: str) -> dict[str, int]:
    """Each word has the number after that of the last. A word in hex starts a new run."""
    numbers, following = {}, 0
    for word in runs.split():
        if word.startswith("0x"):
            following = int(word, 16)
        else:
            numbers[prefix + word], following = following, following + 1
    return numbers


def _constant(noun: str, prefix: str, names: dict[str, int]) -> ParameterKind:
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


TAGS = _numbered(
    "DW_TAG_",
    """null array_type class_type entry_point enumeration_type formal_parameter
    0x8 imported_declaration 0xa label lexical_block 0xd member 0xf pointer_type reference_type
    compile_unit string_type structure_type 0x15 subroutine_type typedef union_type
    unspecified_parameters variant common_block common_inclusion inheritance inlined_subroutine
    module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type
    catch_block const_type constant enumerator file_type friend namelist namelist_item packed_type
    subprogram template_type_parameter template_value_parameter thrown_type try_block variant_part
    variable volatile_type dwarf_procedure restrict_type interface_type namespace imported_module
    unspecified_type partial_unit imported_unit 0x3f condition shared_type type_unit
    rvalue_reference_type template_alias coarray_type generic_subrange dynamic_type atomic_type
    call_site call_site_parameter skeleton_unit immutable_type 0x4101 format_label
    function_template class_template 0x4106 GNU_template_template_param GNU_template_parameter_pack
    GNU_formal_parameter_pack 0x4200 APPLE_property 0x4300 LLVM_ptrauth_type
    0x6000 LLVM_annotation""",
)
ENCODINGS = _numbered(
    "DW_ATE_",
    """0x1 address boolean complex_float float signed signed_char unsigned unsigned_char
    imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed decimal_float
    UTF UCS ASCII""",
)
LANGUAGES = _numbered(
    "DW_LANG_",
    """0x1 C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99
    Ada95 Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell C_plus_plus_03
    C_plus_plus_11 OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03 Fortran08 RenderScript
    BLISS Kotlin Zig Crystal 0x2a C_plus_plus_17 C_plus_plus_20 C17 Fortran18 Ada2005 Ada2012 HIP
    Assembly C_sharp Mojo GLSL GLSL_ES HLSL OpenCL_CPP CPP_for_OpenCL SYCL 0x3d Metal 0x40 Ruby
    Move Hylo 0x8001 Mips_Assembler""",
)
CONVENTIONS = _numbered(
    "DW_CC_",
    """0x1 normal program nocall pass_by_reference pass_by_value 0xc0 LLVM_vectorcall LLVM_Win64
    LLVM_X86_64SysV LLVM_AAPCS LLVM_AAPCS_VFP LLVM_IntelOclBicc LLVM_SpirFunction
    LLVM_DeviceKernel LLVM_Swift LLVM_PreserveMost LLVM_PreserveAll LLVM_X86RegCall LLVM_M68kRTD
    LLVM_PreserveNone LLVM_RISCVVectorCall LLVM_SwiftTail LLVM_RISCVVLSCall""",
)
OPERATIONS = _numbered(
    "DW_OP_",
    """0x3 addr 0x6 deref 0x8 const1u const1s const2u const2s const4u const4s const8u const8s constu
    consts dup drop over pick swap rot xderef abs and div minus mod mul neg not or plus plus_uconst
    shl shr shra xor bra eq ge gt le lt ne skip """
    + " ".join(f"{stem}{number}" for stem in ("lit", "reg", "breg") for number in range(32))
    + """ regx fbreg bregx piece deref_size xderef_size nop push_object_address call2 call4 call_ref
    form_tls_address call_frame_cfa bit_piece implicit_value stack_value implicit_pointer addrx
    constx entry_value const_type regval_type deref_type xderef_type convert reinterpret
    0xe9 LLVM_user 0x1000 LLVM_fragment LLVM_convert LLVM_tag_offset LLVM_entry_value
    LLVM_implicit_pointer LLVM_arg LLVM_extract_bits_sext LLVM_extract_bits_zext""",
)

TAG = _constant("tag", "DW_TAG_", TAGS)
ENCODING = _constant("encoding", "DW_ATE_", ENCODINGS)
LANGUAGE = _constant("language", "DW_LANG_", LANGUAGES)
CONVENTION = _constant("calling convention", "DW_CC_", CONVENTIONS)
OPERATION = _constant("operation encoding", "DW_OP_", OPERATIONS)
ENCODING_NAMES = {number: name for name, number in ENCODINGS.items()}
