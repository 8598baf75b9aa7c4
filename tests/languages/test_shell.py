import pytest

from tests.languages.marks import check

LOG = "LEVEL=1\nwarn() { :; }\n"


@pytest.mark.parametrize(
    "line",
    [
        ". ../lib/log.sh",
        "source lib/log.sh",
        'source "$(dirname "$0")/../lib/log.sh"',
        '. "${BASH_SOURCE%/*}/../lib/log.sh"',
        'TOP="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\nsource "$TOP/lib/log.sh"',
        '# shellcheck source=lib/log.sh\nsource "$1"',
    ],
)
def test_a_script_without_an_extension_sources_a_file(line):
    check({"lib/log.sh": LOG, "old/log.sh": LOG, "bin/go": f"#!/bin/sh\n{line}\nwarn # -> lib/log.sh#warn\n"})


def test_what_is_not_proven_is_likely_or_unresolved():
    check(
        {
            "lib/log.sh": LOG,
            "lib/net.sh": "fetch() {\n warn # -> lib/log.sh#warn?\n}\n",
            "main.sh": ". lib/log.sh\n. lib/net.sh\n",
            "rooted.sh": '. "$ROOT/lib/log.sh"\nwarn # -> lib/log.sh#warn?\n',
            "alone.sh": "bash lib/log.sh\nwarn # -> unresolved\n",
        }
    )


def test_commands_traps_and_variables_are_told_from_text():
    project = check(
        {
            "lib/log.sh": LOG,
            "tool.sh": "",
            "a.sh": """
. lib/log.sh
tidy() { local LEVEL=2; echo "$LEVEL"; }
main() {
  trap 'tidy; exit' EXIT
  if ! X=1 warn | cat; then :; fi # -> lib/log.sh#warn
  time tidy # -> a.sh#tidy
  command warn "${LEVEL:-0}" 'tidy' # -> nothing
  ./tool.sh
}
""",
        }
    )
    assert {edge for edge in project.edges if " references " in edge} == {
        "function:a.sh#main references function:a.sh#tidy",
        "function:a.sh#main references value:lib/log.sh#LEVEL",
        "function:a.sh#main references file:tool.sh",
    }


def test_a_function_may_have_any_name_that_the_linker_uses_for_its_own_questions():
    check(
        {
            "lib.sh": "loaders() { :; }\n",
            "step.sh": "source ./lib.sh\nhelper # -> main.sh#helper?\nloaders # -> lib.sh#loaders\n",
            "main.sh": "source ./step.sh\nhelper() { :; }\n",
        }
    )


def test_source_may_be_spelled_as_a_builtin():
    check({"lib.sh": "say() { :; }\n", "main.sh": "builtin source ./lib.sh\nsay # -> lib.sh#say\n"})
