from irtext.diagnostics import Source
from irtext.source.recording.definitions import definitions_of, op_at
from irtext.source.recording.reader import read_record

TEXT = """\
#id = affine_map<(d0) -> (d0)>  // not #id, %a or @f
module @m {
  func.func private @f(index)
  "func.func"() <{sym_name = "g", function_type = () -> ()}> ({
    func.return
  }) {callee = @m::@f} : () -> ()
  func.func @h(%a: index) {
    %r:2 = npu.pair %a, %later {map = #id}
    cf.br ^next(%r#1 : index)
  ^next(%later: index):
    %0 = affine.apply #id(%later)
    call @f(%r#0) : (index) -> ()
    call @g() : () -> ()
    return
  }
}
func.func @f(%a: i8) -> i8 {
  return %a : i8
}
"""


def test_each_name_has_its_definition_and_its_uses():
    record = read_record(Source(TEXT))

    def line(span):
        return record.source.line_and_column(span[0])[0]

    found = definitions_of(record)
    assert [(each.name, line(each.span), [*map(line, each.uses)]) for each in found] == [
        *(("#id", 1, [8, 11]), ("@m", 2, [6]), ("@f", 3, [6, 12]), ("@g", 4, [13])),
        *(("@h", 7, []), ("%a", 7, [8]), ("%r", 8, [9, 12]), ("^next", 10, [9])),
        *(("%later", 10, [8, 11]), ("%0", 11, []), ("@f", 17, []), ("%a", 17, [18])),
    ]
    assert all(TEXT[start:end] == each.name for each in found for start, end in each.uses)


def test_the_innermost_op_is_found_by_offset():
    record = read_record(Source(TEXT))
    places = (0, TEXT.index("npu"), TEXT.index("^next(%later"))
    assert [op and op.name for op in (op_at(record, at) for at in places)] == [
        *(None, "npu.pair", "func.func")
    ]


def test_unknown_ops_define_the_symbols_that_the_tree_gives_them():
    text = """\
npu.global private @x : i8
npu.program @a {
  npu.entry @b
}
npu.func @main(%v: i8) {
  npu.store %v, @x : i8
  npu.launch @a::@b
}
"""
    record = read_record(Source(text))
    found = {
        each.name: [record.source.line_and_column(at)[0] for at, _ in (each.span, *each.uses)]
        for each in definitions_of(record)
    }
    assert found == {"@x": [1, 6], "@a": [2, 7], "@b": [3, 7], "@main": [5], "%v": [5, 6]}
