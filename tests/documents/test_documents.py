import io
import json
import sys

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from snapindex.languages.documents import jsonc
from snapindex.languages.extraction import extract
from snapindex.languages.text import shown_text


def outline(text, language):
    facts = extract(text.encode(), language)
    assert not facts.problem and not facts.skipped
    return [(symbol.name, symbol.line, symbol.end_line) for symbol in facts.symbols]


def test_markdown_sections_nest_and_code_holds_no_heading():
    text = """\
---
# a comment in the front matter
tags: [a]
---
# The **shop** ![badge](b.svg) #

````md
```
# not a heading
```
````
## Using `List<T>` and [C#](https://example.com) {#lists}
<!--
# hidden
-->

__init__ and snake_case_name
----------------------------
- an item
---
<h1 align="center">Last</h1>
"""

    assert outline(text, "markdown") == [
        ("The shop", 5, 20),
        ("Using List<T> and C#", 12, 15),
        ("__init__ and snake_case_name", 17, 20),
        ("Last", 21, 21),
    ]


def test_front_matter_gives_a_missing_title():
    assert outline('---\ntitle: "Prices"\n---\n## Tax\n', "markdown") == [("Prices", 2, 4), ("Tax", 4, 4)]


def test_rst_levels_follow_the_order_of_their_rules():
    text = "======\n Shop\n======\n\nCart\n====\n\nText::\n\n  Code\n  ----\n\n----\n\n``pay``\n~~~~~~~\n\nMail\n====\n"

    assert outline(text, "rst") == [("Shop", 2, 19), ("Cart", 5, 16), ("pay", 15, 16), ("Mail", 18, 19)]


def test_html_headings_are_read_as_a_browser_shows_them():
    text = '<title>Tab</title>\n<H1>Fish &amp;\n<b>chips</b></H1>\n<script>"<h2>No</h2>"</script>\n<h2>Sides</h2>\n'

    assert outline(text, "html") == [("Fish & chips", 2, 5), ("Sides", 5, 5)]
    assert outline("<title>Tab</title>\n<p>Text</p>\n", "html") == [("Tab", 1, 2)]


def test_an_edit_changes_the_checksum_of_its_own_section_alone():
    before = extract(b"# A\none\n## B\ntwo\n## C\nthree\n", "markdown").symbols
    after = extract(b"# A\none\n## B\nchanged\nlonger\n## C\nthree\n", "markdown").symbols

    assert [old.body == new.body for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_yaml_keys_are_not_found_in_scalars_or_lists():
    text = """\
server: &base
  "port": 80  # plain
  script: |
    fake: key

# About the hosts.
hosts:
- name: a
  port: 1
{{- if .Values.on }}
url: http://x/#y
{{- end }}
---
kind: Job
"""

    assert outline(text, "yaml") == [
        ("server", 1, 4),
        ("server.port", 2, 2),
        ("server.script", 3, 4),
        ("hosts", 7, 10),
        ("url", 11, 12),
        ("kind", 14, 14),
    ]


def test_toml_tables_end_before_the_comment_of_the_next():
    text = 'title = """\n[fake]\n"""\n[tool."a b"]\nsize = { max = 1 }\n\n# Next.\n[[job]]\nname = "x"\n'

    assert outline(text, "toml") == [
        ("title", 1, 3),
        ("tool.a b", 4, 5),
        ("tool.a b.size", 5, 5),
        ("tool.a b.size.max", 5, 5),
        ("job", 8, 9),
        ("job.name", 9, 9),
    ]


LOOSE_JSON = """\
// Settings.
{
  "url": "http://x/*y*/,]", /* two
  lines */
  paths: { '@/*': ['src/*',], },
}
"""


def test_json_may_have_comments_trailing_commas_and_bare_keys():
    assert jsonc.loads(LOOSE_JSON.encode()) == {"url": "http://x/*y*/,]", "paths": {"@/*": ["src/*"]}}
    assert outline(LOOSE_JSON, "json") == [("url", 3, 3), ("paths", 5, 5), ("paths.@/*", 5, 5)]


def test_broken_json_names_its_line():
    assert "line 3" in extract(b'{\n"a": 1\n"b": 2\n}', "json").problem


def test_a_data_file_does_not_flood_the_graph():
    records = {f"user{number}": {"name": "x"} for number in range(1000)}

    nested = outline(json.dumps({"info": {"title": "t"}, "users": records}, indent=1), "json")

    assert [name for name, _, _ in nested] == ["info", "info.title", "users"]
    assert outline(json.dumps(records, indent=1), "json") == []
    assert outline("".join(f"{name}:\n  size: 1\n" for name in records), "yaml") == []
    assert outline(json.dumps(list(records.values()), indent=1), "json") == []


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", ["", "Sales, by month\n\n", "sep={0}\n", "Report{0}{0}\n{0}{0}\n"])
def test_a_table_gives_its_header(separator, above):
    text = (above + 'city{0}"price, net"{0}note\n' + 'Oslo{0}"1,5"{0}"a;b"\n' * 3).format(separator)

    line = above.count("\n") + 1
    assert outline(text, "csv") == [(name, line, line) for name in ("city", "price, net", "note")]


def test_only_a_sample_of_a_table_is_searched():
    terms = extract(b"city,size\n" + b"oslo,1\n" * 500 + b"bergen,2\n", "csv").terms

    assert "oslo" in terms and "bergen" not in terms


def pdf(pages, password=None):
    writer = pypdf.PdfWriter()
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Courier")}
    )
    for text in pages:
        page = writer.add_blank_page(200, 200)
        content = DecodedStreamObject()
        content.set_data(b"BT /F1 12 Tf 10 100 Td (%s) Tj ET" % text.encode())
        page.replace_contents(content)
        fonts = DictionaryObject({NameObject("/F1"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


@pytest.mark.parametrize("password", [None, ""], ids=["open", "closed only to editing"])
def test_a_pdf_is_cited_by_page(password):
    content = pdf(["Welcome", "", "Refund policy"], password)

    facts = extract(content, "pdf")

    assert [(page.name, page.line) for page in facts.symbols] == [("Page 1", 1), ("Page 3", 3)]
    assert "refund" in facts.terms
    assert shown_text(content, "pdf").split("\n")[2] == "Refund policy"


def test_an_unreadable_pdf_is_skipped_with_its_cause(monkeypatch):
    readable = pdf(["Text"])

    assert "scan" in extract(pdf([""]), "pdf").skipped
    assert "locked" in extract(pdf(["Text"], "secret"), "pdf").skipped
    assert "damaged" in extract(readable[:100], "pdf").skipped
    monkeypatch.setitem(sys.modules, "pypdf", None)
    assert "extra `pdf`" in extract(readable, "pdf").skipped
