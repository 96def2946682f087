from lsprotocol import types

from irtext.lsp import outline
from irtext.lsp.documents import Document
from irtext.lsp.text import Text
from irtext.settings import Settings


def test_an_edit_of_one_chunk_changes_what_is_later_syntax_in_another():
    document = Document("file:///a.mlir", Text("", "utf-16"), 1, Settings)

    def findings(last_chunk):
        document.text = Text(f"arith.novel\n// -----\n{last_chunk}", "utf-16")
        document.invalidate()
        return [each.lint for part in document.analysis.parts for each in part.findings]

    assert findings("module {}") == [None]
    assert findings("npu.a\n// -----\nnpu.b") == ["later-syntax", "unknown-op"]
    assert findings("module {}") == [None]


def test_an_unknown_op_that_holds_symbols_is_a_module_in_the_outline():
    text = Text("npu.program @a {\n  npu.func @f() {\n    npu.end\n  }\n}", "utf-16")
    (program,) = outline.symbols(Document("file:///a.mlir", text, 1, Settings))
    kinds = [each.kind for each in (program, *program.children)]
    assert kinds == [types.SymbolKind.Module, types.SymbolKind.Function]
