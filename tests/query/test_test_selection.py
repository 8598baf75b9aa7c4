import pytest

from snapindex import Index

CORE = """\
import json
def plain(): return 1
def seeded(): return 2
def prepared(): return 3
def fetched(): return 4
class Meter:
    def read(self): return 5
class Encoder(json.JSONEncoder):
    def default(self, value): return 6
class Codec:
    def loads(self, text): return 7
def parse(): Codec().loads("")
"""
FILES = {
    "core.py": CORE,
    "README.md": "# Core\n",
    "NOTES.md": "# Notes\n",
    "settings.yaml": "size: 1\n",
    "uv.lock": "version = 1\n",
    "tests/conftest.py": "import pytest\nfrom core import seeded\n@pytest.fixture\ndef seed(): return seeded()\n",
    "tests/deep/conftest.py": (
        "import pytest\nfrom core import prepared\n@pytest.fixture(autouse=True)\ndef ready(): prepared()\n"
    ),
    "tests/deep/test_deep.py": "def test_deep(): ...\n",
    "tests/test_plain.py": "from core import plain\ndef test_plain(): plain()\n",
    "tests/test_seed.py": "def test_seed(seed): ...\n",
    "tests/test_meter.py": "def test_meter(anything): anything.read()\n",
    "tests/test_encoder.py": "from core import Encoder\ndef test_encoder(): Encoder().encode({1})\n",
    "tests/test_codec.py": "import signer\nfrom core import Codec\ndef test_codec(): signer.open(Codec())\n",
    "tests/test_by_name.py": "import runner\ndef test_by_name(): runner.call('core.fetched')\n",
    "tests/test_readme.py": "def test_readme(): open('README.md')\n",
}
EVERY_TEST = sorted(path for path in FILES if "/test_" in path)


@pytest.fixture(scope="module")
def repo(make_lasting_repo):
    return make_lasting_repo(FILES)


@pytest.mark.parametrize(
    ("edit", "tests", "reason"),
    [
        ({"core.py": CORE.replace("1", "0")}, ["tests/test_plain.py"], ""),
        ({"core.py": CORE + "def new(): ...\n"}, [], ""),
        ({"NOTES.md": "# Other\n"}, [], ""),
        ({"core.py": CORE.replace("2", "0")}, ["tests/test_seed.py"], ""),
        ({"core.py": CORE.replace("3", "0")}, ["tests/deep/test_deep.py"], "conftest.py"),
        ({"core.py": CORE.replace("4", "0")}, ["tests/test_by_name.py"], "code names it"),
        ({"core.py": CORE.replace("5", "0")}, ["tests/test_meter.py"], "unresolved"),
        ({"core.py": CORE.replace("6", "0")}, ["tests/test_encoder.py"], "without being named"),
        ({"core.py": CORE.replace("7", "0")}, ["tests/test_codec.py"], "without being named"),
        ({"README.md": "# Other\n"}, ["tests/test_readme.py"], "README.md"),
        ({"settings.yaml": "size: 2\n"}, EVERY_TEST, "settings.yaml"),
        ({"uv.lock": "version = 2\n"}, EVERY_TEST, "uv.lock"),
    ],
)
def test_the_set_is_widened_where_the_graph_cannot_tell_and_no_further(repo, edit, tests, reason):
    repo.write(FILES | edit)

    answer = Index(repo.path).diff()

    assert answer.tests == tests
    assert reason in " ".join(each.reason for each in answer.widened)


@pytest.mark.parametrize(("reached", "chosen"), [(105, 105), (190, 200)])
def test_once_nearly_all_of_a_large_suite_is_chosen_the_rest_is_taken_too(make_repo, reached, chosen):
    tests = {f"tests/test_{n}.py": "from core import plain\nplain()\n" if n < reached else "" for n in range(200)}
    repo = make_repo({"core.py": CORE, **tests})
    repo.write({"core.py": CORE.replace("1", "0")})

    answer = Index(repo.path).diff()

    assert len(answer.tests) == chosen
    assert ["nine in ten" in each.reason for each in answer.widened] == ([True] if chosen == 200 else [])
