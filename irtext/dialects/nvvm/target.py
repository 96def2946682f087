"""`#nvvm.target`."""

from __future__ import annotations

from irtext.core.declarations.dialect_values import DialectAttribute
from irtext.core.tree.operations import Operation
from irtext.core.values.attributes import ArrayAttr, DictionaryAttr
from irtext.dialects.common.devices import (
    CHECKS_ITS_MODULE,
    GPU_TARGET,
    OLDEST_SM_VERSION,
    TARGET_FORMAT,
    check_target,
    sm_version,
)
from irtext.dialects.nvvm.base import INT, REQUIRES_SM, dialect
from irtext.syntax.formats.declaring import declare, parameter


def chip_has_every_op(target: TargetAttr, module: Operation) -> None:
    version = sm_version(target.chip)
    if not target.verify_target or version is None:
        return
    if version < OLDEST_SM_VERSION:
        raise module.error(f"Minimum NVVM target SM version is sm_{OLDEST_SM_VERSION}", named=False)
    for op in module.walk():
        chips = REQUIRES_SM.behaviour_of(op)
        if chips and not chips.include(target.chip):
            raise op.error(f"is not supported on {target.chip}", hint=f"it needs {chips}")


@declare(
    dialect,
    "target",
    format=TARGET_FORMAT,
    interfaces=[GPU_TARGET("cuda"), CHECKS_ITS_MODULE(chip_has_every_op)],
)
class TargetAttr(DialectAttribute):
    level: int = parameter(INT, default=2, name="O")
    triple: str = parameter(str, default="nvptx64-nvidia-cuda")
    chip: str = parameter(str, default="sm_50")
    features: str = parameter(str, default="")
    flags: DictionaryAttr | None = parameter(DictionaryAttr, default=None)
    link: ArrayAttr | None = parameter(ArrayAttr, default=None)
    verify_target: bool = parameter(bool, default=True, name="verifyTarget")

    def validate(self) -> None:
        check_target(self.level, self.triple, self.chip, self.link)
