import re
from html import unescape

import irtext

WEIGHTS = """
func.func @f() {
  %0 = arith.constant dense_resource<w> : tensor<2xi8>
  %1 = arith.constant dense<"0x%s"> : tensor<200xi8>
  return
}
{-# dialect_resources: {builtin: {w: "0x01000000ABCD"}} #-}
""".replace("%s", "1234" * 100)


def lines_of(html):
    body = re.sub("</div>|</summary>", "\n", html.partition("</style>")[2])
    return unescape(re.sub("<[^>]*>", "", body)).splitlines()


def test_the_view_is_the_text_with_a_fold_for_each_region():
    module = irtext.parse("""func.func @f(%c: i1) {
      scf.if %c { func.call @f(%c) : (i1) -> () } else { func.call @f(%c) : (i1) -> () }
      cf.br ^end
    ^end:
      return
    }""")
    html = module._repr_html_()
    assert lines_of(html) == str(module).rstrip().splitlines()
    assert html.count("<details open>") == html.count("</details>") == 4
    assert '<span class="op">scf.if</span> <span class="value">%arg0</span>' in html


def test_text_of_the_user_stays_text():
    text = '"a.b"() {s = "</pre><script>x</script>", t = #a.c<<img src=x>>} : () -> ()'
    html = irtext.parse(text, allow_unregistered=True)._repr_html_()
    assert {*re.findall(r"<(\w+)", html)} == {"style", "pre", "details", "summary", "div", "span"}
    assert f"  {text}" in lines_of(html)


def test_the_view_has_no_weights():
    html = irtext.parse(WEIGHTS)._repr_html_()
    assert "dense_resource" in html and "ABCD" not in html and "1234" not in html


def test_a_large_module_is_cut_with_a_note():
    text = f'module attributes {{a.b = "{"x" * 900}"}} {{\n' + '"a.b"() : () -> ()\n' * 1500 + "}"
    first, *_, last = lines_of(irtext.parse(text, allow_unregistered=True)._repr_html_())
    assert first.endswith("more characters") and last.startswith("// 502 more lines")


def test_to_text_elides_the_resources_of_a_module_or_of_an_op_in_it():
    module = irtext.parse(WEIGHTS)
    for op in (module, *module.body.operations):
        assert "ABCD" in irtext.to_text(op, elide_resources_above=16)
        assert "ABCD" not in irtext.to_text(op, elide_resources_above=15)
