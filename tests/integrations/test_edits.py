"""Every edit can be taken back to the very bytes, whatever the file's layout."""

import tomllib

import pytest
import yaml

from snapindex.integrations.edits import jsonc
from snapindex.integrations.edits.edit import Refused
from snapindex.integrations.edits.json_entry import JsonEntry, JsonHook
from snapindex.integrations.edits.text import MarkdownBlock, ShellBlock, WholeFile
from snapindex.integrations.edits.toml_table import TomlTable
from snapindex.integrations.edits.yaml_item import YamlItem

SERVER = JsonEntry(("servers",), {"command": "snapindex", "args": ["mcp"]})
HOOK = JsonHook(("hooks", "Stop"), {"hooks": [{"command": "snapindex hook agent-stop"}]}, {"version": 1})
TABLE = TomlTable("servers", {"command": "snapindex", "args": ["mcp"]})
ITEM = YamlItem("read", "ours.md")
BLOCK = MarkdownBlock("Ask the index.\n")

JSON = [
    *["", "\n", "{}", "{ }", "{\n}", "// only a comment", '{"version": 1}', '{"a":1}', '{"a": 1,}'],
    *['{"servers": {}, "hooks": {}}', '{"servers":{"b":2},"hooks":{"Stop":[{"command":"x"}]}}'],
    '{\n  "servers": {\n  },\n  "hooks": {"Stop": [ ]}\n}',
    '{\n\t"a": "http://x/*y*/" // why\n}',
    '// top\n{ // mine\n    "servers": {\n        // none yet\n    },\n    /* last */\n}\n// end',
    '{\n  "servers": {\n    "b": 2 /* x */ , // y\n  },\n  "é": "\\u00e9"\n}',
]
TOML = ["", "# mine", 'model = "x"', '[servers.other]\ncommand = "x"\n\n\n# end', "[servers]"]
YAML = [
    *["", "# mine", "---", "model: x", "read:", "read: # none", "read: null", "read: []", "read: a.md # why\nb: 1"],
    *['read: "a, b.md"', "read: [a.md]", "read: [\n  a.md,\n]", "read:\n- a.md # why\nb: 1", "read:\n    - é.md"],
]
MARKDOWN = ["", "# Mine", "# Mine\n\n", "a\nb"]
SAMPLES = [
    *[(edit, text) for edit in (SERVER, HOOK) for text in JSON],
    *[(TABLE, text) for text in TOML],
    *[(ITEM, text) for text in YAML],
    *[(BLOCK, text) for text in MARKDOWN],
]


@pytest.mark.parametrize(("edit", "sample"), SAMPLES)
def test_adding_is_idempotent_and_removing_restores_the_text(edit, sample):
    for text in (sample, sample + "\n", sample.replace("\n", "\r\n"), (sample + "\n").replace("\n", "\r\n")):
        found = {}
        added = edit.add(text, found)

        assert edit.is_in(added) and not edit.is_in(text)
        assert edit.add(added, found) == added
        assert "\r\n" not in text or "\n" not in added.replace("\r\n", "")
        assert edit.remove(added, found) == text
        assert not found


@pytest.mark.parametrize("text", ["", "#!/bin/sh\n", "#!/bin/bash\nexit 3", "npm test\n"])
def test_a_shell_block_comes_first_and_leaves_no_trace(text):
    block, found = ShellBlock("true\n"), {}
    added = block.add(text, found)

    assert "snapindex:start" in "".join(added.splitlines()[:2])
    assert block.remove(added, found) == text


def test_json_is_added_in_the_layout_of_the_file():
    added = SERVER.add('{\n\t"servers": {\n\t\t"b": 2 // mine\n\t}\n}\n', {})

    assert added.startswith('{\n\t"servers": {\n\t\t"b": 2, // mine\n\t\t"snapindex": {\n\t\t\t"command"')
    assert jsonc.parse(added).value["servers"] == {"b": 2, "snapindex": SERVER.value}


def test_what_the_user_added_since_survives():
    servers = SERVER.add("", {}).replace("\n  }\n}", ',\n    "mine": 1\n  }\n}')
    hooks = HOOK.add("", {}).replace('agent-stop"\n          }', 'agent-stop"}, {"command": "mine"}')
    table = TABLE.add("a = 1\n", {}) + '\n[servers.snapindex.env]\nX = "1"\n\n# mine\n[servers.mine]\nb = 2\n'
    items = ITEM.add("", {}) + "  - mine.md\n"

    assert SERVER.remove(servers, {}) == '{\n  "servers": {\n    "mine": 1\n  }\n}\n'
    assert jsonc.parse(HOOK.remove(hooks, {})).value["hooks"] == {"Stop": [{"hooks": [{"command": "mine"}]}]}
    assert tomllib.loads(TABLE.remove(table, {})) == {"a": 1, "servers": {"mine": {"b": 2}}}
    assert "# mine" in TABLE.remove(table, {})
    assert yaml.safe_load(ITEM.remove(items, {})) == {"read": ["mine.md"]}
    assert BLOCK.remove(BLOCK.add("# Mine", {}) + "\nMore\n", {}) == "# Mine\nMore\n"
    assert BLOCK.remove("Top\n" + BLOCK.add("# Mine\n", {}) + "More", {}) == "Top\n# Mine\nMore"


def test_a_file_of_ours_is_upgraded_unless_it_was_edited():
    old, new = WholeFile("old\n").add("", {}), WholeFile("new\n")

    assert new.add(old, {}).startswith("new\n")
    assert new.remove(old.replace("\n", "\r\n"), {}) == ""
    assert new.add("my " + old, {}) == new.remove("my " + old, {}) == "my " + old


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        *[(SERVER, text) for text in ('{"servers": ', "[]", '{"servers": []}', "{} {}", "{a: 1}", "[" * 5000)],
        (HOOK, '{"hooks": {"Stop": null}}'),
        *[(TABLE, text) for text in ("a = ", "servers = {}", "servers = 1")],
        *[(ITEM, text) for text in ("read: [", "- a", "{a: 1}", "read: a, b", "a: &x [b]\nread: *y")],
        (WholeFile("ours\n"), "theirs\n"),
        (BLOCK, BLOCK.add("", {}).replace("snapindex:end", "")),
    ],
)
def test_what_cannot_be_edited_safely_is_refused(edit, text):
    with pytest.raises(Refused):
        edit.add(text, {})
