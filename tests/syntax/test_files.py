import pytest

from irtext.diagnostics import Error, Source
from irtext.syntax.files import decode, read_text, split_chunks


def test_byte_order_mark_goes_and_line_ends_stay():
    assert decode(b"\xef\xbb\xbfa\r\nb\r", "f") == "a\r\nb\r"


def test_stray_bytes_can_be_written_back():
    assert decode(b"// \xe9", "f").encode("utf-8", "surrogateescape") == b"// \xe9"


@pytest.mark.parametrize("width", ["16", "32"])
@pytest.mark.parametrize("order", ["-le", "-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_wide_encodings_are_named(width, order, mark):
    with pytest.raises(Error, match=f"'f' is encoded as UTF-{width}"):
        decode(f"{mark}module {{}}".encode(f"utf-{width}{order}"), "f")


@pytest.mark.parametrize("data", [b"\1\0\0\0\2\0\0\0", b"x\0\0\0\0\0\x80?", b"\1\0\2\0"])
def test_binary_numbers_are_not_taken_for_a_wide_encoding(data):
    with pytest.raises(Error, match="is a binary file"):
        decode(data, "f")


def test_bytecode_is_named():
    with pytest.raises(Error, match="MLIR bytecode"):
        decode(b"ML\xefR\x0d", "f")


@pytest.mark.parametrize(("name", "cause"), [(".", "it is a folder"), ("absent", "No such file")])
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, cause):
    with pytest.raises(Error, match=cause):
        read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "chunks"),
    [
        ("", []),
        ("a\n// -----\nb\n// -----\n", [(1, "a\n"), (2, "\nb\n"), (4, "\n")]),
        ("a // ----- b", [(1, "a "), (1, " b")]),
        ("// -----\na", [(1, "\na")]),
        ("a\n// ----\n// -----0\n// -----", [(1, "a\n// ----\n// -----0\n// -----")]),
    ],
)
def test_chunks_know_their_first_line(text, chunks):
    assert [(each.first_line, each.text) for each in split_chunks(Source(text))] == chunks
