"""Code that names something in a way that makes no edge: in a string, or as a test's fixture."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from snapindex.languages.tests import is_test
from snapindex.query.grep import candidate_texts
from snapindex.query.language_groups import is_code
from snapindex.workspace.member import Member
from snapindex.workspace.workspace import Workspace

_MOST_FOR_GIT = 100  # With more names, git rules out too few files to pay for its pass.


# What must stand before a name, on its line, for it to count.
ANYWHERE_IN_TESTS = ""  # A fixture.
IN_STRING = r"""["'`]"""  # A file's name, perhaps in a command line.
IN_DOTTED_STRING = r"""["'`][\w.:/-]*$"""  # A function or a module, as for `getattr` or `import_module`.


class Name(NamedTuple):
    text: str
    context: str


def mentions(workspace: Workspace, member: Member, names: Collection[Name]) -> Iterator[tuple[Name, str]]:
    """Each name with the id of what it stands in, for each place where it does."""
    by_word = defaultdict(list)
    for name in names:
        by_word[max(re.findall(r"\w+", name.text), key=len, default="")].append(name)
    any_word = re.compile("|".join(by_word)) if len(by_word) <= _MOST_FOR_GIT else None
    code = [path for path, entry in member.snapshot.files().items() if is_code(entry.language)]
    for path, text in candidate_texts(workspace, member, code, any_word):
        file = workspace.graph.file_in(member, path)
        for name in (name for word in sorted(by_word.keys() & re.findall(r"\w+", text)) for name in by_word[word]):
            # The word's edge is checked after the name, as `re` skips ahead only to a literal start.
            for match in re.finditer(rf"{re.escape(name.text)}(?<!\w.{{{len(name.text)}}})(?!\w)", text):
                before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
                if re.search(name.context, before) if name.context else is_test(path):
                    yield name, file.id_at(text.count("\n", 0, match.start()) + 1)
