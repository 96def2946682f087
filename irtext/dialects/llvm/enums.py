"""LLVM's choices among keywords."""

from attrs import evolve

from irtext.core.declarations.constraints import with_default
from irtext.core.values.attributes import IntegerAttr
from irtext.core.values.types import i64
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.llvm.base import dialect


def _numbered(*runs: tuple[int, str]) -> dict[str, int]:
    """Each run of words counts up from its number."""
    return {word: at for start, words in runs for at, word in enumerate(words.split(), start)}


LINKAGE = Enumeration(
    dialect,
    "linkage",
    [
        "external",
        "available_externally",
        "linkonce",
        "linkonce_odr",
        "weak",
        "weak_odr",
        "appending",
        "internal",
        "private",
        "extern_weak",
        "common",
    ],
)
CONVENTION = Enumeration(
    dialect,
    "cconv",
    _numbered(
        (0, "ccc"),
        (8, "fastcc coldcc cc_10 cc_11"),
        (13, "anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc"),
        (19, "cfguard_checkcc swifttailcc"),
        (64, "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc"),
        (69, "msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc"),
        (75, "spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc"),
        (81, "hhvmcc hhvm_ccc x86_intrcc avr_intrcc"),
        (86, "avr_builtincc amdgpu_vscc amdgpu_gscc"),
        (90, "amdgpu_cscc amdgpu_kernelcc x86_regcallcc amdgpu_hscc msp430_builtincc"),
        (95, "amdgpu_lscc amdgpu_escc aarch64_vectorcallcc aarch64_sve_vectorcallcc"),
        (99, "wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc"),
    ),
)
TAIL_CALL = Enumeration(dialect, "tailcallkind", ["none", "tail", "musttail", "notail"])
UNWIND_TABLE = Enumeration(dialect, "uwtableKind", ["none", "sync", "async"])
COMDAT = Enumeration(
    dialect, "comdat", ["any", "exactmatch", "largest", "nodeduplicate", "samesize"], brackets=False
)
FASTMATH = Enumeration(
    dialect,
    "fastmath",
    {
        "none": 0,
        "nnan": 1,
        "ninf": 2,
        "nsz": 4,
        "arcp": 8,
        "contract": 16,
        "afn": 32,
        "reassoc": 64,
        "fast": 127,
    },
    separator=", ",
)
OVERFLOW = Enumeration(dialect, "overflow", ["none", "nsw", "nuw"], separator=", ")

NO_WRAP = Enumeration(
    "llvm",
    "no_wrap",
    {"none": 0, "inbounds_flag": 1, "nusw": 2, "nuw": 4, "inbounds": 3},
    separator="|",
)
VISIBILITY = Enumeration("llvm", "visibility", ["", "hidden", "protected"])
UNNAMED_ADDRESS = Enumeration("llvm", "unnamed_addr", ["", "local_unnamed_addr", "unnamed_addr"])
ORDERING = Enumeration(
    "llvm",
    "ordering",
    _numbered((0, "not_atomic unordered monotonic"), (4, "acquire release acq_rel seq_cst")),
)

FIRST_CASE = IntegerAttr(0, i64)
FASTMATH_FLAGS = {"fastmathFlags": with_default(FASTMATH.constraint, FASTMATH("none"))}
CONVENTION_ATTR = with_default(CONVENTION.constraint, CONVENTION("ccc"))
TAIL_CALL_ATTR = with_default(TAIL_CALL.constraint, TAIL_CALL("none"))
VISIBILITY_ATTR = evolve(
    VISIBILITY.stored_as(i64), description="LLVM GlobalValue Visibility", default=FIRST_CASE
)
UNNAMED_ADDRESS_ATTR = evolve(
    UNNAMED_ADDRESS.stored_as(i64), description="LLVM GlobalValue UnnamedAddr"
)
