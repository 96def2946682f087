"""Try the page of `irtext log --html` in headless Chromium, as a user would.

It needs the extra `browser`, and `chromium` on the PATH. Each page is made here and opened as a
file. With --picture, it takes the README's picture instead.
"""

from __future__ import annotations

import argparse
import io
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import expect, sync_playwright

from irtext.analysis.logs import read_log
from irtext.analysis.logs.page import page_of
from timing.pass_logs import dump_of

_FOLDER = Path(__file__).resolve().parent.parent / "examples/pass_log"
_EXAMPLE = (_FOLDER / "passes.log").read_text()
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_MARKUP = "</script><img src=x onerror=alert(1)><!--{{7*7}}&amp;"
_LONGEST_WAIT = 1000
"""In milliseconds of CPU time, for anything that a user does on a page of 500 dumps."""

Open = Callable[..., Any]


def keys_step_through_the_passes(open_page: Open) -> None:
    page = open_page(_EXAMPLE)
    expect(page.locator(".pass:visible")).to_have_count(7)
    for key, title in [
        ("", "loop-invariant-code-motion"),
        ("j", "lower-affine"),
        ("K", "symbol-dce"),
    ]:
        page.keyboard.type(key)
        expect(page.locator("[aria-current] .title")).to_have_text(title)
        expect(page.locator("#title")).to_contain_text(title)
    expect(page.locator("#tally")).to_have_text("no change")
    page.keyboard.type("jjkjj")
    assert page.url.endswith("#7")
    page.reload()
    page.keyboard.type("nnpkkkn")
    expect(page.locator(".row.cursor")).to_contain_text("arith.constant")


def folds_open(open_page: Open) -> None:
    page = open_page(dump_of(0, 40) + dump_of(1, 40))
    expect(page.locator(".row")).to_have_count(6)
    page.locator(".fold").click()
    expect(page.locator(".row")).to_have_count(45)


def search_finds_the_pass_that_brought_an_op_in(open_page: Open) -> None:
    page = open_page(_EXAMPLE)
    page.keyboard.type("/math.fma\n")
    expect(page.locator(".pass:visible .number")).to_have_text(["7", "9"])
    expect(page.locator("[aria-current] .hits")).to_have_text("0 → 1 line")
    expect(page.locator(".hit")).to_have_text(["math.fma"])
    page.fill("#search", "symbol-dce")
    expect(page.locator(".pass:visible .number")).to_have_text(["3"])
    page.fill("#search", "([*\\")
    expect(page.locator("#found")).to_contain_text("0 dumps")
    page.keyboard.press("Escape")
    expect(page.locator(".pass:visible")).to_have_count(7)


def a_click_lights_a_value_and_gives_its_source(open_page: Open) -> None:
    page = open_page(_EXAMPLE, at=7)
    page.locator(".code.new", has_text="math.fma").locator(".value").first.click()
    expect(page.locator(".lit")).to_have_count(2)
    expect(page.locator(".code", has=page.locator(".definition"))).to_contain_text("math.fma")
    expect(page.locator("#selection .origin")).to_have_text("scale.mlir:15")
    expect(page.locator("#selection")).to_contain_text("%y = arith.addf %scaled, %bias")


def a_click_spells_an_alias_out(open_page: Open) -> None:
    page = open_page("// -----// IR Dump After A\n#a = #x.layout<1>\nx.op {layout = #a}\n")
    page.locator(".alias").last.click()
    expect(page.locator("#selection")).to_have_text("#a = #x.layout<1>")


def a_namesake_in_another_function_stays_dark(open_page: Open) -> None:
    function = "  func.func @{}(%a: i8) -> i8 {{\n    return %a : i8\n  }}\n".format
    page = open_page(f"// -----// IR Dump After A\nmodule {{\n{function('f')}{function('g')}}}\n")
    page.locator(".value").last.click()
    expect(page.locator(".row:has(.lit) .number")).to_have_text(["6", "7"])


def markup_stays_text(open_page: Open) -> None:
    dump = (
        '// -----// IR Dump After {0} Failed: a{{b={0}}} //----- //\nmodule @"{0}" {{\n'
        '  x.op "\N{GRINNING FACE}\x1b{0}", {1} loc("{0}":1:1)\n}}\n\n'
    ).format
    page = open_page(f"{dump(_MARKUP, 1)}a: error: {_MARKUP}\n{dump(_MARKUP, 2)}", at=2)
    page.locator(".row.changed .code.new").click()
    for place in ("#title", "#about", "#messages", ".row.changed", "#selection", "#passes"):
        expect(page.locator(place)).to_contain_text(_MARKUP)
    expect(page.locator(".mark")).to_have_text(["1", "2"])
    expect(page.locator("img")).to_have_count(0)


def it_stays_quick_on_500_dumps(open_page: Open) -> None:
    page = open_page("".join(dump_of(step // 5, 1000) for step in range(500)))
    session, times = page.context.new_cdp_session(page), {}
    session.send("Performance.enable")

    def spent() -> float:
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(it["value"] for it in metrics if it["name"] == "ThreadTime"))

    start = spent()
    page.reload()
    times["opening"] = spent() - start
    for name, key in {"a step": "j", "all lines": "a", "a search": "/m"}.items():
        start = spent()
        page.keyboard.type(key)
        times[name] = spent() - start
    print("  " + ", ".join(f"{name} {time:.0f} ms" for name, time in times.items()))
    assert max(times.values()) < _LONGEST_WAIT
    last = page.locator(".row", has_text="return")
    while not last.count():
        page.evaluate("pane.scrollTop = pane.scrollHeight; new Promise(requestAnimationFrame)")


def the_colours_follow_the_system(open_page: Open) -> None:
    for scheme, paper in [("light", "rgb(255, 255, 255)"), ("dark", "rgb(20, 23, 28)")]:
        body = open_page(_EXAMPLE, color_scheme=scheme).locator("body")
        expect(body).to_have_css("background-color", paper)


_TRIALS = [
    keys_step_through_the_passes,
    folds_open,
    search_finds_the_pass_that_brought_an_op_in,
    a_click_lights_a_value_and_gives_its_source,
    a_click_spells_an_alias_out,
    a_namesake_in_another_function_stays_dark,
    markup_stays_text,
    the_colours_follow_the_system,
    it_stays_quick_on_500_dumps,
]


def take_picture(open_page: Open, path: str) -> None:
    page = open_page(_EXAMPLE, at=7, viewport={"width": 1440, "height": 560})
    page.keyboard.type("a")
    page.locator(".code.new", has_text="math.fma").locator(".value").nth(2).click()
    page.screenshot(path=path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", metavar="PNG")
    picture = parser.parse_args().picture
    chromium = shutil.which("chromium") or sys.exit("error: chromium is not on the PATH")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        file, mishaps = Path(folder) / "page.html", list[object]()

        def open_page(text: str, at: int = 0, **options: object) -> Any:
            log = read_log(io.BytesIO(text.encode()))
            log.name = "passes.log"
            file.write_text(page_of(log, sources=str(_FOLDER)), "utf-8")
            page = browser.new_page(**options)
            for event in ("pageerror", "console", "dialog"):
                page.on(event, lambda what: mishaps.append(what))
            page.on(
                "request", lambda it: mishaps.extend([] if it.is_navigation_request() else [it])
            )
            page.goto(f"{file.as_uri()}#{at or ''}")
            return page

        if picture:
            take_picture(open_page, picture)
        for trial in [] if picture else _TRIALS:
            print(trial.__name__.replace("_", " "), flush=True)
            trial(open_page)
            assert not mishaps, mishaps


if __name__ == "__main__":
    main()
