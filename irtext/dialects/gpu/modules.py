"""Device code: `gpu.module` before it is compiled, and `gpu.binary` with its objects after."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from attrs import evolve

from irtext.core.declarations.constraints import ONE_BLOCK, AttributeConstraint, optional
from irtext.core.declarations.definition import Directive
from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.interfaces import Interface, Trait, may_implement
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr, IntegerAttr, StringAttr
from irtext.core.values.nodes import Attribute, Type
from irtext.core.values.spelling import Speller
from irtext.diagnostics import Error
from irtext.dialects.common.attributes import ARRAY_ATTR, SYMBOL_NAME, attribute_implementing
from irtext.dialects.common.devices import CHECKS_ITS_MODULE, GPU_TARGET
from irtext.dialects.common.enums import Enumeration
from irtext.dialects.common.regions import regions_take_no_arguments
from irtext.dialects.gpu.base import dialect
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.parameters import list_of
from irtext.syntax.reading.values import ValueReader

OFFLOADING_HANDLER = Interface("OffloadingTranslationAttrTrait")

_OBJECT_FORMAT = Enumeration(
    "gpu", "object_format", {"offload": 1, "assembly": 2, "bin": 3, "fatbin": 4}
)


@declare(
    dialect,
    "kernel_metadata",
    format="`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`",
)
class KernelMetadataAttr(DialectAttribute):
    name: StringAttr = parameter(StringAttr)
    function_type: Type = parameter(Type)
    arg_attrs: ArrayAttr | None = parameter(ArrayAttr, default=None)
    metadata: DictionaryAttr | None = parameter(DictionaryAttr, default=None)

    def validate(self) -> None:
        if not self.name.value:
            raise Error("the kernel name can't be empty")
        if not all(isinstance(each, DictionaryAttr) for each in self.arg_attrs or ()):
            raise Error("all attributes in the array must be a dictionary attribute")


def _by_name(kernels: Iterable[KernelMetadataAttr]) -> tuple[KernelMetadataAttr, ...]:
    checked = list_of(KernelMetadataAttr).convert(kernels)
    return tuple(sorted(checked, key=lambda kernel: kernel.name.value))


@declare(dialect, "kernel_table", format="`<` (`[` qualified($kernel_table)^ `]`)? `>`")
class KernelTableAttr(DialectAttribute):
    kernel_table: tuple[KernelMetadataAttr, ...] = parameter(
        list_of(KernelMetadataAttr)._replace(convert=_by_name), default=()
    )

    def validate(self) -> None:
        if len({kernel.name for kernel in self.kernel_table}) < len(self.kernel_table):
            raise Error("expected all kernels to be uniquely named")


def _read_object(reader: ValueReader) -> tuple[str, StringAttr]:
    start, format = reader.pos, reader.optional_keyword()
    if format and format not in _OBJECT_FORMAT.cases:
        hint = f"one of {', '.join(_OBJECT_FORMAT.cases)}"
        raise reader.error("expected keyword for GPU object format", start, hint=hint)
    if format:
        reader.expect("=")
    return format or "fatbin", reader.attribute_of_kind(StringAttr)


def _spell_object(speller: Speller, format: str, code: StringAttr) -> str:
    return ("" if format == "fatbin" else f"{format} = ") + speller.text(code)


dialect.directives["Object"] = Directive(_read_object, _spell_object)


@declare(
    dialect,
    "object",
    format="`<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)? "
    "custom<Object>($format, $object) `>`",
    kw_only=True,
)
class ObjectAttr(DialectAttribute):
    """A module's code for one target."""

    target: Attribute = parameter(Attribute)
    kind: str = parameter(_OBJECT_FORMAT, default="fatbin", name="format")
    object: StringAttr = parameter(StringAttr)
    properties: DictionaryAttr | None = parameter(DictionaryAttr, default=None)
    kernels: KernelTableAttr | None = parameter(KernelTableAttr, default=None)

    def validate(self) -> None:
        if not may_implement(self.target, GPU_TARGET):
            raise Error(
                "the target attribute must implement or promise the `gpu::TargetAttrInterface`"
            )


@declare(dialect, "select_object", format="(`<` $target^ `>`)?", interfaces=[OFFLOADING_HANDLER])
class SelectObjectAttr(DialectAttribute):
    """Picks a binary's object by its position or its target, or else the first."""

    target: Attribute | None = parameter(Attribute, default=None)

    def validate(self) -> None:
        if isinstance(self.target, IntegerAttr):
            if self.target.value < 0:
                raise Error("the object index must be positive")
        elif self.target is not None and not may_implement(self.target, GPU_TARGET):
            raise Error("the target attribute must be a GPU Target attribute")


def _some(description: str, allows: Callable[[Attribute], object]) -> AttributeConstraint:
    return evolve(
        ARRAY_ATTR,
        description=f"{description} with at least 1 elements",
        allows=lambda value: (
            isinstance(value, ArrayAttr) and value.items and all(map(allows, value.items))
        ),
    )


_HANDLER = optional(
    attribute_implementing(
        OFFLOADING_HANDLER, "any attribute with the `OffloadingTranslationAttrTrait` trait."
    )
)


def targets_accept_the_module(op: Operation) -> None:
    for target in op.attribute("targets", ArrayAttr) if "targets" in op.attributes else ():
        if check := CHECKS_ITS_MODULE.behaviour_of(target):
            check(target, op)


dialect.op(
    "module",
    attributes={
        "sym_name": SYMBOL_NAME,
        "targets": optional(
            _some("array of GPU target attributes", lambda each: may_implement(each, GPU_TARGET))
        ),
        "offloadingHandler": _HANDLER,
    },
    regions={"bodyRegion": ONE_BLOCK},
    traits=[
        Trait.GRAPH_REGIONS,
        Trait.ISOLATED_FROM_ABOVE,
        Trait.NO_TERMINATOR,
        Trait.SYMBOL,
        Trait.SYMBOL_TABLE,
    ],
    format="$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword "
    "$bodyRegion",
    checks=[regions_take_no_arguments, targets_accept_the_module],
)


def _read_handler(reader: ValueReader) -> Attribute:
    if not reader.accept("<"):
        return SelectObjectAttr()
    handler = reader.attribute()
    reader.expect(">")
    return handler


def _spell_handler(speller: Speller, handler: Attribute) -> str:
    return "" if handler is SelectObjectAttr() else f"<{speller.text(handler)}>"


dialect.directives["OffloadingHandler"] = Directive(_read_handler, _spell_handler)

dialect.op(
    "binary",
    attributes={
        "sym_name": SYMBOL_NAME,
        "offloadingHandler": _HANDLER,
        "objects": _some("an array of GPU object attributes", ObjectAttr.constraint.allows),
    },
    traits=[Trait.SYMBOL],
    format="$sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects",
    fits_custom_form=lambda op: "offloadingHandler" in op.attributes,
)
