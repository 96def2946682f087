"""Reads a whole chunk: operations, alias definitions and the `{-# ... #-}` section."""

from __future__ import annotations

from irtext.core.tree.operations import Block, Operation, Region
from irtext.core.values.locations import FileLocation
from irtext.syntax.reading.location_aliases import read_location_aliases
from irtext.syntax.reading.metadata import merged
from irtext.syntax.reading.other_languages import other_language
from irtext.syntax.reading.reader import Reader


def read_top_level(reader: Reader, *, implicit_module: bool = True) -> Operation:
    """The chunk's one `builtin.module`, or a new one around its operations. Not yet verified."""
    module = Operation("builtin.module", regions=[Region([Block()])])
    module.source = reader.source
    # mlir-opt places the implicit module at 0:0, except in the later chunks of a file.
    start = reader.source.first_line, reader.source.first_column
    module.location = FileLocation(reader.source.name, *((0, 0) if start == (1, 1) else start))
    body, sections = module.body, []
    reader.scopes.enter_region()
    if error := other_language(reader):
        reader.refuse_the_text(error)
    while not reader.at_end:
        if reader.at(("#", "!")):
            if not read_location_aliases(reader):
                reader.alias_definition()
        elif reader.at("{-#"):
            sections.append(reader.metadata())
        else:
            reader.resumptions.append(reader.pos)
            reader.fill(body, ("#", "!", "{-#"))
    reader.scopes.finish()
    reader.resolve_location_aliases()
    reader.scopes.leave_region()
    reader.finish(module)
    count = len(body.operations)
    if count == 1 and (not implicit_module or body.operations[0].name == module.name):
        module = body.operations[0].detach()
    elif not implicit_module:
        message = f"source must contain a single top-level operation, found: {count}"
        raise reader.error(message, 0)
    module.metadata = merged(sections)
    return module
