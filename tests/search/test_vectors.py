"""With real models, which are downloaded once into a folder that outlives the run."""

import os
import shutil
from pathlib import Path

import pytest

from snapindex import Index, SnapindexError
from snapindex.vectors import embedding
from snapindex.vectors.encoder import Encoder
from snapindex.vectors.models import CODE, DEFAULTS, chosen_models, download_models

MODELS = os.environ.get("SNAPINDEX_TEST_MODELS") or str(Path.home() / ".cache" / "snapindex-tests")
FILES = {
    "transfer.py": 'def resend(file):\n    """Try a failed upload again after a pause."""\n',
    "money.py": 'def vat(price):\n    """Compute the sales tax on a price."""\n',
    "zoo.py": 'def feed(dog):\n    """Give the puppy its dinner."""\n',
    "guide.md": (
        "# Passwords\n\nIf you forget your password, you can reset it by email.\n\n"
        "# Shipping\n\nParcels are delivered to your home within three days.\n\n"
        "# Backups\n\nThe database is copied to another disk every night.\n"
    ),
}


@pytest.fixture(scope="session")
def downloaded():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SNAPINDEX_MODELS", MODELS)
        download_models()


@pytest.fixture
def models(downloaded, monkeypatch):
    monkeypatch.setenv("SNAPINDEX_MODELS", MODELS)


@pytest.fixture
def small_model(models, monkeypatch):
    """The faster model in both roles."""
    monkeypatch.setenv("SNAPINDEX_PROSE_MODEL", DEFAULTS[CODE])


@pytest.fixture
def repo(make_repo):
    return make_repo(FILES)


def names(repo, query, **options):
    return [hit.name for hit in Index(repo.path).search(query, **options).results]


def embedded(repo, **options):
    return Index(repo.path, **options).embed().embedded


def packs(repo):
    return list((repo.path / ".git" / "snapindex" / "snapindex-vectors").glob("*-*/*"))


def test_questions_in_other_languages_find_english_sections_and_code(models, repo):
    questions = {
        "Ich habe mein Kennwort vergessen": "Passwords",
        "荷物はいつ自宅に配達されますか": "Shipping",
        "데이터베이스는 매일 밤 백업되나요": "Backups",
        "Wo wird die Umsatzsteuer berechnet?": "vat",
        "失敗したアップロードをやり直す": "resend",
    }

    assert {question: names(repo, question)[0] for question in questions} == questions


def test_meaning_finds_what_keywords_miss(small_model, repo):
    assert names(repo, "hungry pets eating food", mode="keyword") == []
    assert names(repo, "hungry pets eating food", mode="vector")[0] == "feed"
    assert names(repo, "hungry pets eating food")[0] == "feed"
    assert names(repo, "vat")[0] == "vat"
    assert names(repo, "what is the ?") == []


def test_no_text_is_embedded_twice(small_model, repo):
    assert embedded(repo) > 0
    repo.commit({"zoo.py": None, "pets/care.py": FILES["zoo.py"]})
    assert embedded(repo) == 0

    repo.write({"guide.md": FILES["guide.md"].replace("three days", "a week")})

    assert embedded(repo) == 1
    assert embedded(repo, at="HEAD~1") == 0


def test_vectors_follow_the_working_tree(small_model, repo):
    embedded(repo)
    repo.write({"zoo.py": None, "sky.py": 'def forecast():\n    """Say whether it will rain tomorrow."""\n'})

    assert names(repo, "stormy weather", mode="vector")[0] == "forecast"
    assert "feed" not in names(repo, "hungry pets eating food", mode="vector")


def test_an_interrupted_embedding_resumes(small_model, repo, make_repo, monkeypatch):
    whole = embedded(make_repo(FILES, "other"))
    encode, done = Encoder.encode, []

    def interrupted(self, texts, jobs):
        if done:
            raise KeyboardInterrupt
        done.extend(texts)
        return encode(self, texts, jobs)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(embedding, "_TEXTS_PER_PACK", 1)
        patch.setattr(Encoder, "encode", interrupted)
        embedded(repo)

    assert embedded(repo) == whole - len(done) < whole


def test_damaged_vectors_are_made_again(small_model, repo):
    whole = embedded(repo)
    for pack in packs(repo):
        pack.write_bytes(pack.read_bytes()[:-9] + b"scribbled")

    assert embedded(repo) == whole


def test_small_packs_are_merged(small_model, repo, monkeypatch):
    monkeypatch.setattr(embedding, "_TEXTS_PER_PACK", 1)
    monkeypatch.setattr("snapindex.vectors.packs._MOST_SMALL_PACKS", 2)
    embedded(repo)

    assert len(packs(repo)) <= 2
    assert embedded(repo) == 0


def test_a_search_without_a_mode_does_not_wait_for_much_embedding(small_model, repo, monkeypatch):
    monkeypatch.setattr("snapindex.query.search.modes._MOST_TEXTS_UNASKED", 1)
    index = Index(repo.path)

    waiting = index.search("tax")

    assert (waiting.mode, packs(repo)) == ("keyword", [])
    assert "snapindex embed" in waiting.warnings[0]
    assert index.search("tax", mode="hybrid").mode == index.search("tax").mode == "hybrid"


def test_a_folder_can_be_the_model_and_a_broken_one_is_named(small_model, repo, tmp_path, monkeypatch):
    embedded(repo)
    for name in ("copy", "broken"):
        shutil.copytree(chosen_models()[0].folder, tmp_path / name, ignore=shutil.ignore_patterns(".cache"))
    (tmp_path / "broken" / "tokenizer.json").write_text("{")

    monkeypatch.setenv("SNAPINDEX_CODE_MODEL", str(tmp_path / "copy"))
    assert embedded(repo) == 0
    assert names(repo, "hungry pets", mode="vector")[0] == "feed"

    monkeypatch.setenv("SNAPINDEX_CODE_MODEL", str(tmp_path / "broken"))
    answer = Index(repo.path).search("tax")
    assert answer.mode == "keyword"
    assert "SNAPINDEX_CODE_MODEL" in answer.warnings[0]


def test_without_models_search_is_by_keyword_and_says_how_to_get_more(repo):
    answer = Index(repo.path).search("sales tax", mode="hybrid")

    assert (answer.mode, answer.results[0].name) == ("keyword", "vat")
    assert "snapindex embed --download" in answer.warnings[0]
    with pytest.raises(SnapindexError, match="--download"):
        names(repo, "sales tax", mode="vector")
    with pytest.raises(SnapindexError, match="--download"):
        embedded(repo)


def test_without_the_extra_the_way_to_install_it_is_named(repo, monkeypatch):
    monkeypatch.setattr("snapindex.vectors.models.find_spec", lambda name: None)

    assert ".[vectors]" in Index(repo.path).search("tax").warnings[0]
    with pytest.raises(SnapindexError, match=r"\.\[vectors\]"):
        Index(repo.path).embed(download=True)


def test_a_failed_download_names_the_way_out(repo):
    done = repo.run("embed", "--download", HF_HUB_OFFLINE="1")

    assert done.returncode == 1
    assert "download_failed" in done.stdout
    assert "SNAPINDEX_CODE_MODEL" in done.stdout
