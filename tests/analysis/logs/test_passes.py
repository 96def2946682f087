import io
import textwrap
import tracemalloc

import pytest

import irtext
from irtext.analysis.logs import read_log, snapshots


def function(name, *ops, kind="func.func"):
    body = "".join(f"  {op}\n" for op in (*ops, "return"))
    return f"{kind} @{name}() {{\n{body}}}\n"


def module(*ops, head="module"):
    return f"{head} {{\n{textwrap.indent(''.join(ops), '  ')}}}\n"


def after(name, text, when="After"):
    """As MLIR prints it: the whole program is followed by two blank lines."""
    gap = "\n\n" if text.startswith(("module {", "#")) else "\n"
    return f"// -----// IR Dump {when} {name.upper()} ({name}) //----- //\n{text}{gap}"


def before(name, text):
    return after(name, text, "Before")


def log_of(*dumps):
    return read_log(io.BytesIO("".join(dumps).encode()))


def effects(*dumps):
    """What each pass added and removed, or else its status."""
    return [
        " ".join([*(f"+{it}" for it in run.tally.added), *(f"-{it}" for it in run.tally.removed)])
        or run.status
        for run in log_of(*dumps).runs
    ]


F, F_A, F_AB = function("f"), function("f", "x.a"), function("f", "x.a", "x.b")
G, G_C = function("g"), function("g", "x.c")


def test_a_change_belongs_to_the_header_above_a_dump_after_a_pass():
    found = effects(after("p", module(F)), after("q", module(F_A)), after("r", module(F_A)))
    assert found == ["unknown", "+x.a", "idle"]


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
def test_a_log_may_have_lost_its_last_line_ends(ending):
    last = after("q", module(F_A)).rstrip() + ending
    assert effects(after("p", module(F)), last) == ["unknown", "+x.a"]


def test_a_change_belongs_to_the_previous_header_of_a_dump_before_a_pass():
    found = effects(before("p", module(F)), before("q", module(F_A)), before("r", module(F_A)))
    assert found == ["+x.a", "idle", "unknown"]


def test_with_both_kinds_the_dump_after_has_the_change():
    found = effects(before("p", F), before("p", G), after("p", F_A), after("p", G))
    assert found == ["paired", "paired", "+x.a", "idle"]


def test_functions_are_paired_by_symbol_and_their_changes_are_not_told_twice():
    found = effects(
        after("m", module(F, G)),
        after("p", G_C),
        after("p", F_A),
        after("q", F_AB),
        after("n", module(F_AB, G_C)),
        after("o", module(G_C)),
    )
    assert found == ["unknown", "+x.c", "+x.a", "+x.b", "idle", "-func.func -x.a -x.b -func.return"]


def test_a_module_pass_is_judged_by_the_first_dump_of_each_function_after_it():
    found = effects(before("m", module(F, G)), before("p", F_A), before("n", module(F_AB, G_C)))
    assert found == ["+x.a +x.c", "+x.b", "unknown"]


def test_the_first_module_is_compared_with_the_functions_shown_before_it():
    assert effects(after("p", F), after("p", G), after("m", module(F_A)))[2] == (
        "+x.a -func.func -func.return"
    )
    assert effects(after("p", F), after("m", module(F, G)))[1] == "unknown"


def test_namesakes_in_two_modules_are_told_apart():
    def program(one, other):
        return module(module(one, head="module @a"), module(other, head="module @b"))

    found = effects(
        after("m", program(F, F)), after("p", F_A), after("p", F_A), after("n", program(F_A, F_A))
    )
    assert found == ["unknown", "+x.a", "+x.a", "idle"]
    found = effects(after("m", program(F_A, F)), before("p", F_A), after("p", F))
    assert found == ["unknown", "paired", "-x.a"]
    assert effects(after("p", F), after("p", F_A), after("m", program(F, F_A))) == ["unknown"] * 3


def test_an_inner_op_equals_itself_without_aliases_and_resources():
    def ops(layout, map_):
        weights = "%0 = arith.constant dense_resource<w> : tensor<1xi8>"
        return f"x.bind layout({layout})", f"x.use {{map = {map_}}}", weights

    section = '\n{-#\n  dialect_resources: {\n builtin: { w: "0x0100000007" }\n }\n#-}\n'
    aliases = "#layout = #x.layout<1>\n#map = affine_map<(d0) -> (d0)>\n"
    whole = aliases + module(function("f", *ops("#layout", "#map"))) + section
    inner, other = (function("f", *ops(it, "affine_map<(d0) -> (d0)>")) for it in ("<1>", "<2>"))
    found = effects(after("m", whole), after("p", inner), after("n", whole), after("q", other))
    assert found == ["unknown", "idle", "idle", "changed"]


def test_names_and_locations_are_no_change():
    one, other = (module(function("f", f'%{it} = x.a loc("{it}":1:1)')) for it in "ab")
    assert effects(after("p", one), after("q", other)) == ["unknown", "idle"]


def test_a_step_within_a_pass_does_not_take_the_change_from_it():
    step = f"// -----// Pipeliner internal IR Dump After: Expand\n{module(F_A)}\n\n"
    found = effects(before("p", module(F)), step, before("q", module(F_AB)))
    assert found == ["+x.a +x.b", "+x.a", "unknown"]


def test_no_pass_made_the_next_kernel_of_the_last():
    kernels = [before("p", module(F)), before("q", module(F_A))]
    kernels += [before("p", module(G)), before("q", module(G_C))]
    assert effects(*kernels) == ["+x.a", "unknown", "+x.c", "unknown"]


def test_a_failed_pass_has_the_errors_before_its_header():
    failed = after("q", module(F_A)).replace("Q (", "Q Failed (")
    run = log_of(after("p", module(F)), "noise\na.mlir:1:1: error: no\n", failed).runs[1]
    assert (run.failed, run.changed, run.messages) == (True, True, "a.mlir:1:1: error: no")


def test_a_crash_is_laid_at_the_pass_that_had_begun():
    log = log_of(before("p", module(F)), before("q", module(F)), "Stack dump:\n0. opt\n")
    assert [run.failed for run in log.runs] == [False, True]
    assert log_of(after("p", module(F)), "Stack dump:\n").ending == "Stack dump:"


def test_a_log_may_be_cut_off_anywhere():
    start, last = after("p", module(F)) + after("q", module(F_A)), after("r", module(F_AB))
    for end in range(last.index("{") + 1, last.rindex("}")):
        assert effects(start, last[:end]) == ["unknown", "+x.a", "cut off"]
    for end in range(last.index("{")):
        assert effects(start, last[:end])[:2] == ["unknown", "+x.a"]


def test_what_cannot_be_read_is_compared_as_text_with_a_warning():
    broken = function("f", "x.a", "%0 = arith.addi %gone, %gone : i8")
    log = log_of(after("p", F_A), after("q", broken))
    assert dict(log.runs[1].tally.added) == {"arith.addi": 1}
    assert [each.line for each in log.warnings()] == [10]


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("x.b", (3, True)), ("x.a", (2, True)), ("func.return", (1, False)), ("@g", None)],
)
def test_the_first_pass_with_an_op_or_a_text_is_found(wanted, found):
    longer = function("f", "x.a", "x.bb")
    answer = log_of(after("p", F), after("q", longer), after("r", F_AB)).first_with(wanted)
    assert (answer and (answer[0].number, answer[1])) == found


def test_line_ends_and_a_byte_order_mark_make_no_difference():
    text = after("m", module(F, G)) + after("p", F_A) + after("n", module(F_A, G))
    assert effects("\ufeff" + text.replace("\n", "\r\n").rstrip()) == effects(text)


def test_a_text_without_dumps_is_refused():
    with pytest.raises(irtext.Error, match="mlir-print-ir-after-all"):
        log_of(F)


def test_a_repeated_dump_is_read_once(monkeypatch):
    read, texts = snapshots.Snapshot.read, []
    monkeypatch.setattr(snapshots.Snapshot, "read", lambda it: texts.append(it.text) or read(it))
    assert effects(*[after("p", module(F)), after("q", module(F_A))] * 20)[-1] == "+x.a"
    assert len(texts) == 2


def test_a_repeated_dump_is_held_once():
    dump = after("p", module(function("f", f'x.a "{"w" * 100_000}"')))
    stream = io.BytesIO(dump.encode() * 200)
    tracemalloc.start()
    try:
        assert len(read_log(stream).dumps) == 200
        assert tracemalloc.get_traced_memory()[1] < 30 * len(dump)
    finally:
        tracemalloc.stop()


def test_a_crash_is_seen_ahead_of_a_long_stack_dump():
    crash = "Stack dump:\n" + f" #1 {'mlir::detail::' * 40}\n" * 200
    last = log_of(before("a", module(F)), before("b", module(F_A)), crash).runs[-1]
    assert last.failed
    assert last.messages.startswith("Stack dump:\n #1")


def test_an_error_that_quotes_a_constant_leaves_its_weights_out():
    error = f'a.mlir:1:1: error: no\na.mlir:1:1: note: see dense<"0x{"AB" * 20_000}"> : t\n'
    last = log_of(before("a", module(F)), error).runs[-1]
    assert last.messages == "a.mlir:1:1: error: no\na.mlir:1:1: note: see dense<...> : t"


def test_a_log_whose_lines_start_with_a_time_is_refused():
    text = textwrap.indent(after("a", module(F)) + after("b", module(F_A)), "12:00:01 ")
    with pytest.raises(irtext.Error, match="no op follows them"):
        log_of(text)


def test_a_header_without_a_dump_gets_a_warning():
    log = log_of(after("a", module(F)), after("b", "<<lost>>\n"), after("c", module(F_A)))
    (warning,) = log.warnings()
    assert (warning.line, "so b is left out" in warning.message) == (9, True)
