"""Puts together the facts about each subject and about the data."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from irtext.core.declarations.counterparts import as_builtin
from irtext.core.values.nodes import Type
from irtext.core.values.types import RankedType, TensorType, f32
from irtext.diagnostics import Error, Source
from irtext.dtype import DataType
from irtext.explain import facts
from irtext.explain.example import example_facts
from irtext.explain.facts import Facts
from irtext.explain.subjects import Subject, find_subjects
from irtext.extras import require
from irtext.gpu import Target
from irtext.sparse.encoding import Encoding, encoding_of
from irtext.sparse.names import common_name
from irtext.sparse.storage import storage_of

if TYPE_CHECKING:
    from irtext.sparse.elements import Elements

_names_data = re.compile(r"(\.(mtx|tns|npy|npz|tar)(\.(gz|bz2|xz))?|\.tgz|\.zip)\Z", re.I).search


def gather(
    text: str | None,
    nnz: int | None,
    path: str | None,
    chip: str | None,
    read: Callable[[str], Source],
) -> Facts:
    if text is None and path is None:
        hint = "give a type, an encoding or a file, or --data FILE, or --weights FILE"
        raise Error("nothing to explain", hint=hint)
    if text and path is None and _names_data(text):
        text, path = None, text
    target = None if chip is None else Target.parse(chip)
    subjects = [] if text is None else find_subjects(text, read)
    if path is None:
        inquiry = _Inquiry(nnz, None, target, alone=len(subjects) == 1)
        return {"subjects": list(map(inquiry.about, subjects)), "data": None}
    try:
        require("numpy")
        from irtext.explain.data import data_facts
        from irtext.explain.data_files import load

        data = load(path)
    except ImportError as missing:
        raise Error(f"cannot read data file '{path}': {missing}") from None
    element = _shared_element(subjects) or data.element_type
    ranking = data_facts(path, data, element)
    ranking["hardware"] = target and facts.hardware_facts(target, element, (2, 4))
    ranking["notes"] = list(facts.ranking_notes(ranking["formats"]))
    inquiry = _Inquiry(None, data, target, alone=len(subjects) == 1)
    return {"subjects": list(map(inquiry.about, subjects)), "data": ranking}


def brief_facts(value: TensorType | Encoding) -> Facts:
    """Those about one sparse type or encoding, without the example."""
    inquiry = _Inquiry(None, None, None, alone=True)
    if encoding := value if isinstance(value, Encoding) else encoding_of(value):
        inquiry.examples[encoding] = None
    return inquiry.about(Subject(value))


def _shared_element(subjects: list[Subject]) -> Type | None:
    """The formats are ranked for the user's element type, if there is one and it has a size."""
    values = [subject.value for subject in subjects]
    elements = {as_builtin(each.element_type) for each in values if isinstance(each, RankedType)}
    with suppress(Error):
        elements |= {each.to_mlir() for each in values if isinstance(each, DataType)}
        if len(elements) == 1 and all(DataType.from_mlir(each).itemsize() for each in elements):
            return elements.pop()
    return None


class _Inquiry:
    def __init__(
        self, nnz: int | None, data: Elements | None, target: Target | None, *, alone: bool
    ) -> None:
        self.nnz = nnz
        self.data = data
        self.target = target
        self.alone = alone
        self.examples: dict[Encoding, Facts | None] = {}

    def about(self, subject: Subject) -> Facts:
        value = subject.value
        if isinstance(value, Encoding):
            return self._sparse(subject, self._tensor_for(value), value)
        if isinstance(value, TensorType) and (encoding := encoding_of(value)):
            return self._sparse(subject, value, encoding)
        if self.nnz is not None:
            raise Error(f"--nnz needs a sparse encoding, and {value} has none")
        if isinstance(value, DataType):
            hardware = self.target and facts.hardware_facts(self.target, value, (2, 4))
            return {"kind": "dtype", **facts.data_type_facts(value), "hardware": hardware}
        element = value.element_type
        return {
            "kind": "dense",
            "type": str(value),
            "shape": list(value.shape),
            "element_type": str(element),
            "elements": value.element_count,
            "bytes": facts.dense_bytes(value),
            "hardware": self.target and facts.hardware_facts(self.target, element, (2, 4)),
        }

    def _tensor_for(self, encoding: Encoding) -> TensorType:
        """An encoding alone has no shape and no element type, but its sizes need both."""
        stated = encoding.explicit_val or encoding.implicit_val
        element: Type = stated.type if stated else f32
        if self.data and not stated:
            element = self.data.element_type
        return TensorType([None] * encoding.dim_rank, element, encoding)

    def _sparse(self, subject: Subject, written: TensorType, encoding: Encoding) -> Facts:
        tensor = facts.as_stored(written)
        notes, misfit, nnz = [], None, self.nnz
        if tensor is not written:
            notes.append(f"Each {written.element_type} is stored as {tensor.element_type}.")
        if nnz is not None and (excess := facts.excess(tensor, nnz)):
            if self.alone:
                raise Error(excess)
            notes.append(f"{excess}, so it is left out.")
            nnz = None
        storage = storage_of(tensor, nnz=nnz)
        if self.data:
            from irtext.explain.data import measure

            try:
                storage = measure(self.data, written)
            except Error as error:
                misfit = str(error)
        elif subject.value is encoding:
            notes.append(
                f"An encoding has no element type. The sizes are for {tensor.element_type}."
            )
        if encoding not in self.examples:
            self.examples[encoding] = example_facts(encoding)
        name, meaning = common_name(encoding)
        return {
            "kind": "sparse",
            "name": name,
            "meaning": meaning,
            "type": str(storage.type),
            "shape": list(storage.type.shape),
            "element_type": str(tensor.element_type),
            "encoding": str(encoding),
            "alias": subject.alias,
            "place": subject.place,
            **facts.storage_facts(storage),
            "notes": [*notes, *facts.notes(storage, nnz), *facts.gpu_notes(encoding, self.target)],
            "sparsifier": facts.sparsifier_facts(encoding),
            "data": self.data and {"fits": misfit is None, "reason": misfit},
            "hardware": self.target and facts.sparse_hardware_facts(self.target, tensor),
            "example": self.examples[encoding],
        }
