from importlib.util import find_spec

import pytest

if find_spec("pytest_lsp"):
    import pytest_asyncio

    from lsp_client import editing

    @pytest_asyncio.fixture(scope="session")
    async def editor(tmp_path_factory):
        """One server for all tests that can share it, as it is slow to start."""
        async with editing(tmp_path_factory.mktemp("workspace")) as started:
            yield started

else:
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
def cursor_in(editor):
    """Opens a text in which `|` marks the cursor, and gives its offset."""

    async def open_marked(marked):
        await editor.open(marked.replace("|", ""))
        return marked.index("|")

    return open_marked
