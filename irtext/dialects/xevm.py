"""Of the `xevm` dialect: the target for Intel's GPUs."""

from irtext.dialects.common.devices import GPU_TARGET, TARGET_FORMAT
from irtext.ir.attributes import ArrayAttr, DictionaryAttr
from irtext.ir.dialect_values import DialectAttribute
from irtext.ir.registry import Dialect
from irtext.syntax.declaring import declare, parameter
from irtext.syntax.parameters import integer

dialect = Dialect("xevm", partial=True)


@declare(dialect, "target", format=TARGET_FORMAT, interfaces=[GPU_TARGET("xevm")])
class TargetAttr(DialectAttribute):
    """mlir-opt reads any values here."""

    level: int = parameter(integer(32), default=2, name="O")
    triple: str = parameter(str, default="spirv64-unknown-unknown")
    chip: str = parameter(str, default="bmg")
    flags: DictionaryAttr | None = parameter(DictionaryAttr, default=None)
    link_files: ArrayAttr | None = parameter(ArrayAttr, default=None, name="linkFiles")
