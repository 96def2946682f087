"""The attributes that describe a program's source to a debugger."""

from __future__ import annotations

from functools import partial

from irtext.core.values.nodes import Attribute
from irtext.core.values.spelling import Speller, quoted
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.llvm import dwarf
from irtext.dialects.llvm.attributes import DIExpressionAttr
from irtext.dialects.llvm.records import IDENTITY, TEXT, Maybe, named, one_of, record
from irtext.dialects.llvm.types import UNSIGNED, UNSIGNED_64

_record = partial(record, __name__)
_aliased = partial(_record, aliased=True)


def _bits(words: str, start: int = 0) -> dict[str, int]:
    return {word: 1 << bit for bit, word in enumerate(words.split(), start) if word != "-"}


_INHERITANCE = ("SingleInheritance", "MultipleInheritance", "VirtualInheritance")
FLAG_BITS = Enumeration(
    "llvm",
    "di_flags",
    {
        **{"Zero": 0, "Private": 1, "Protected": 2, "Public": 3, "Bit0": 1, "Bit1": 2},
        **_bits("FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped", 2),
        **_bits("ObjcClassComplete ObjectPointer Vector StaticMember LValueReference", 9),
        **_bits("RValueReference ExportSymbols", 14),
        **dict.fromkeys(_INHERITANCE, 1 << 16),
        **_bits("IntroducedVirtual BitField NoReturn - TypePassByValue TypePassByReference", 18),
        **_bits("EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed", 24),
    },
    separator="|",
)


def _spell_flags(text: str, speller: Speller) -> str:
    """To mlir-opt the kinds of inheritance are one bit, and it prints all three names."""
    spelled = text.replace(_INHERITANCE[0], "|".join(_INHERITANCE))
    return quoted(spelled) if "|" in text else spelled


_FLAGS = Maybe(FLAG_BITS.parameter_kind._replace(spell=_spell_flags), "Zero")
SUBPROGRAM_FLAGS = Enumeration(
    "llvm",
    "di_subprogram_flags",
    _bits(
        "Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive "
        "MainSubprogram Deleted - ObjCDirect"
    ),
    separator="|",
)
EMISSION = Enumeration(
    "llvm", "di_emission_kind", ["None", "Full", "LineTablesOnly", "DebugDirectivesOnly"]
)
NAME_TABLE = Enumeration("llvm", "di_name_table_kind", ["Default", "GNU", "None", "Apple"])


def _family(words: str) -> list[str]:
    return [f"di_{word}" for word in words.split()]


_TYPES = _family("null_type basic_type composite_type derived_type string_type subroutine_type")
_VARIABLES = _family("global_variable local_variable")
_SCOPES = _family(
    "common_block compile_unit composite_type derived_type file lexical_block lexical_block_file "
    "module namespace subprogram"
)
_OTHER_NODES = _family("annotation generic_subrange imported_entity label subrange")

_TYPE = one_of("a debug-info type", *_TYPES)
_SCOPE = one_of("a debug-info scope", *_SCOPES)
_NODE = one_of("a debug-info node", *_TYPES, *_VARIABLES, *_SCOPES, *_OTHER_NODES)
_NODES = Maybe([_NODE], ())
_TAG = Maybe(dwarf.TAG)
_TEXT = Maybe(TEXT)
_FILE = Maybe(named("di_file"))
_NUMBER = Maybe(UNSIGNED, 0)
_BITS = Maybe(UNSIGNED_64, 0)
_FALSE = Maybe(bool, False)
_EXPRESSION = Maybe(DIExpressionAttr)
_BOUND = Maybe(Attribute)
_RECURSIVE = {"recId": Maybe(IDENTITY), "isRecSelf": _FALSE}
_PLACE = {"file": _FILE, "line": _NUMBER}

# Types

_aliased("di_null_type")
_aliased("di_basic_type", tag=_TAG, name=TEXT, sizeInBits=_BITS, encoding=Maybe(dwarf.ENCODING))
_aliased(
    "di_composite_type",
    **_RECURSIVE,
    tag=_TAG,
    name=_TEXT,
    **_PLACE,
    scope=Maybe(_SCOPE),
    baseType=Maybe(_TYPE),
    flags=_FLAGS,
    sizeInBits=_BITS,
    alignInBits=_BITS,
    **dict.fromkeys(["dataLocation", "rank", "allocated", "associated"], _EXPRESSION),
    elements=_NODES,
)
_aliased(
    "di_derived_type",
    tag=_TAG,
    name=_TEXT,
    baseType=Maybe(_TYPE),
    sizeInBits=_BITS,
    alignInBits=_NUMBER,
    offsetInBits=_BITS,
    dwarfAddressSpace=Maybe(UNSIGNED),
    extraData=Maybe(_NODE),
)
_aliased(
    "di_string_type",
    tag=_TAG,
    name=TEXT,
    sizeInBits=_BITS,
    alignInBits=_NUMBER,
    stringLength=Maybe(one_of("a debug-info variable", *_VARIABLES)),
    stringLengthExp=_EXPRESSION,
    stringLocationExp=_EXPRESSION,
    encoding=Maybe(dwarf.ENCODING),
)
_aliased("di_subroutine_type", callingConvention=Maybe(dwarf.CONVENTION), types=Maybe([_TYPE], ()))
_record("di_subrange", count=_BOUND, lowerBound=_BOUND, upperBound=_BOUND, stride=_BOUND)
_record(
    "di_generic_subrange", count=_BOUND, lowerBound=Attribute, upperBound=_BOUND, stride=Attribute
)

# Scopes

_aliased("di_file", syntax="`<` $name `in` $directory `>`", name=TEXT, directory=TEXT)
_aliased(
    "di_compile_unit",
    id=IDENTITY,
    sourceLanguage=dwarf.LANGUAGE,
    file=named("di_file"),
    producer=_TEXT,
    isOptimized=bool,
    emissionKind=EMISSION,
    nameTableKind=Maybe(NAME_TABLE, "Default"),
    splitDebugFilename=_TEXT,
)
_aliased(
    "di_subprogram",
    **_RECURSIVE,
    id=Maybe(IDENTITY),
    compileUnit=Maybe(named("di_compile_unit")),
    scope=Maybe(_SCOPE),
    name=_TEXT,
    linkageName=_TEXT,
    **_PLACE,
    scopeLine=_NUMBER,
    subprogramFlags=Maybe(SUBPROGRAM_FLAGS),
    type=Maybe(named("di_subroutine_type")),
    retainedNodes=_NODES,
    annotations=_NODES,
)
_aliased("di_lexical_block", scope=_SCOPE, **_PLACE, column=_NUMBER)
_aliased("di_lexical_block_file", scope=_SCOPE, file=_FILE, discriminator=UNSIGNED)
_aliased("di_namespace", name=_TEXT, scope=Maybe(_SCOPE), exportSymbols=bool)
_aliased(
    "di_module",
    file=_FILE,
    scope=Maybe(_SCOPE),
    **dict.fromkeys(["name", "configMacros", "includePath", "apinotes"], _TEXT),
    line=_NUMBER,
    isDecl=_FALSE,
)
_aliased(
    "di_common_block", scope=_SCOPE, decl=Maybe(named("di_global_variable")), name=TEXT, **_PLACE
)

# What scopes hold

_aliased(
    "di_global_variable",
    scope=Maybe(_SCOPE),
    name=_TEXT,
    linkageName=_TEXT,
    file=named("di_file"),
    line=UNSIGNED,
    type=_TYPE,
    isLocalToUnit=_FALSE,
    isDefined=_FALSE,
    alignInBits=_NUMBER,
)
_aliased("di_global_variable_expression", var=named("di_global_variable"), expr=_EXPRESSION)
_aliased(
    "di_local_variable",
    scope=_SCOPE,
    name=_TEXT,
    **_PLACE,
    arg=_NUMBER,
    alignInBits=_NUMBER,
    type=Maybe(_TYPE),
    flags=_FLAGS,
)
_aliased("di_label", scope=_SCOPE, name=_TEXT, **_PLACE)
_aliased(
    "di_imported_entity",
    tag=_TAG,
    scope=_SCOPE,
    entity=_NODE,
    **_PLACE,
    name=_TEXT,
    elements=_NODES,
)
_record("di_annotation", name=TEXT, value=TEXT)
