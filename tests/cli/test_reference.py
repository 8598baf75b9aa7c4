import runpy
from pathlib import Path

import click
import pytest

from snapindex.cli.app import app

REFERENCE = runpy.run_path(str(Path(__file__).parents[2] / "scripts/command_reference.py"))
CONTEXTS = list(REFERENCE["commands"](app, click.Context(app, info_name="snapindex")))


def test_the_reference_is_what_the_commands_say_of_themselves():
    assert REFERENCE["PAGE"].read_text(encoding="utf-8") == REFERENCE["page"](), "run scripts/command_reference.py"


@pytest.mark.parametrize("context", CONTEXTS, ids=lambda context: context.command_path)
def test_each_flag_is_explained(context):
    assert context.command.help
    assert [each.name for each in context.command.params if isinstance(each, click.Option) and not each.help] == []
