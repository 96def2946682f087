"""Of the `xevm` dialect: the target for Intel's GPUs."""

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr
from irtext.dialects.common.devices import GPU_TARGET, TARGET_FORMAT
from irtext.syntax.formats.declaring import declare, parameter
from irtext.syntax.formats.ops import FormatDialect
from irtext.syntax.formats.parameters import integer

dialect = FormatDialect("xevm", partial=True)


@declare(dialect, "target", format=TARGET_FORMAT, interfaces=[GPU_TARGET("xevm")])
class TargetAttr(DialectAttribute):
    """mlir-opt reads any values here."""

    level: int = parameter(integer(32), default=2, name="O")
    triple: str = parameter(str, default="spirv64-unknown-unknown")
    chip: str = parameter(str, default="bmg")
    flags: DictionaryAttr | None = parameter(DictionaryAttr, default=None)
    link_files: ArrayAttr | None = parameter(ArrayAttr, default=None, name="linkFiles")
