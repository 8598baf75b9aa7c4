"""Which repo supplies which other with a package."""

import posixpath
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from snapindex.languages.tests import is_test
from snapindex.model.links import LEAVES
from snapindex.workspace.member import Member
from snapindex.workspace.versions import admits
from snapindex.workspace.workspace import Workspace

ECOSYSTEMS = {
    **dict.fromkeys(("javascript", "typescript", "tsx", "vue", "svelte"), "npm"),
    **dict.fromkeys(("java", "kotlin", "scala"), "maven"),
    "python": "pypi",
    "go": "go",
    "rust": "cargo",
    "ruby": "gem",
    "php": "composer",
    "csharp": "nuget",
    "dart": "pub",
}
_NAMED_BY_IMPORTS = ("npm", "go", "cargo")  # Elsewhere an import's name need not be its package's.


class Offer(NamedTuple):
    """A package, as one repo publishes it."""

    package: str  # Its id.
    version: str
    member: Member
    manifest: str  # Within the repo.

    @property
    def ecosystem(self) -> str:
        return self.package.split(":")[1]


class Declaration(NamedTuple):
    """A manifest's line on a package."""

    package: str
    version: str
    group: str  # Of a dependency; `published` in the manifest that publishes it.
    path: str
    line: int


def declarations(member: Member) -> list[Declaration]:
    published = [
        Declaration(package, version, "published", member.rooted(path), line)
        for path, (package, version, line) in member.snapshot.noted("publishes")
    ]
    return published + [
        Declaration(package, version, group, member.rooted(path), line)
        for path, (package, version, group, line) in member.snapshot.noted("depends")
    ]


class Packages:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._offers: dict[Member, list[Offer]] = {}
        self._wanted: dict[Member, dict[str, set[str]]] = {}
        self._imports: dict[Member, dict[str, list[Offer]]] = {}
        self._chosen: dict[tuple[Member, str], Offer | None] = {}
        self._undecided: dict[Member, list[str]] = defaultdict(list)  # Warnings, under each repo that they concern.

    def offers(self, member: Member) -> list[Offer]:
        """What a repo publishes. A manifest among its tests is a fixture."""
        if member not in self._offers:
            self._offers[member] = [
                Offer(package, version, member, path)
                for path, (package, version, _) in member.snapshot.noted("publishes")
                if "/" not in path or not is_test(path)
            ]
        return self._offers[member]

    def imports(self, consumer: Member) -> dict[str, list[Offer]]:
        """For each specifier that leaves a repo, the packages of other repos that may hold it, the likeliest first."""
        if consumer not in self._imports:
            specifiers = [key[len(LEAVES) :] for key in consumer.snapshot.keys(LEAVES)]
            self._imports[consumer] = {each: found for each in specifiers if (found := self.candidates(consumer, each))}
        return self._imports[consumer]

    def candidates(self, consumer: Member, specifier: str) -> list[Offer]:
        ids = [each for each in packages_named_by(specifier) if each in self._by_package]
        crate = _crate_of(specifier)
        for package in self._versions_wanted(consumer):
            if package.split(":")[1] not in _NAMED_BY_IMPORTS or self._libraries.get(package) == crate:
                ids.append(package)
        return [offer for package in dict.fromkeys(ids) if (offer := self._supplier(consumer, package))]

    def suppliers(self, consumer: Member) -> list[Member]:
        """The repos that a repo's uses may end in, directly or through what those return."""
        found = [consumer]
        for member in found:
            direct = {offer.member for offers in self.imports(member).values() for offer in offers}
            found += sorted(direct.difference(found), key=lambda each: each.name)
        return found[1:]

    def warn_about(self, consumers: list[Member], supplier: Member | None = None) -> None:
        """Say where these repos ask for another version than is checked out, or could mean either of two repos."""
        pins = {
            (offer, wanted): None
            for consumer in consumers
            for offers in self.imports(consumer).values()
            for offer in offers
            if supplier in (None, offer.member)
            for wanted in sorted(self._versions_wanted(consumer).get(offer.package, ()))
        }
        for offer, wanted in pins:
            if not _satisfies(offer, wanted):
                # All who pin it are named, so that the warning reads the same whichever of them was met.
                members = self._workspace.members
                names = [each.name for each in members if wanted in self._versions_wanted(each).get(offer.package, ())]
                who = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
                self._workspace.warn(
                    f"{offer.package} is pinned to version {wanted} by {who}, but {offer.member.name} holds "
                    f"{offer.version or 'another commit'}; uses are linked to what it holds."
                )
        for member in [supplier] if supplier else consumers:
            for warning in self._undecided[member]:
                self._workspace.warn(warning)

    @cached_property
    def _by_package(self) -> dict[str, list[Offer]]:
        found = defaultdict(list)
        for member in self._workspace.everyone:
            for offer in self.offers(member):
                found[offer.package].append(offer)
        return dict(found)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {_spelling(package): package for package in self._by_package}

    @cached_property
    def _libraries(self) -> dict[str, str]:
        """The name by which code knows each Cargo package."""
        return dict(row for member in self._workspace.everyone for _, row in member.snapshot.noted("library"))

    def _published_in(self, folder: str) -> Iterator[str]:
        """The Python packages whose manifests lie in a folder of the workspace."""
        for member in self._workspace.everyone:
            for offer in self.offers(member):
                if offer.ecosystem == "pypi" and posixpath.dirname(member.rooted(offer.manifest)) == folder:
                    yield offer.package

    def _versions_wanted(self, consumer: Member) -> dict[str, set[str]]:
        """Its dependencies that the workspace publishes."""
        if consumer not in self._wanted:
            wanted = self._wanted[consumer] = {}
            for _, (package, version, *_) in consumer.snapshot.noted("depends"):
                if published := self._by_spelling.get(_spelling(package)):
                    wanted.setdefault(published, set()).add(version)
            for _, (folder,) in consumer.snapshot.noted("requires_folder"):
                for package in self._published_in(posixpath.normpath(consumer.rooted(folder))):
                    wanted.setdefault(package, set())
        return self._wanted[consumer]

    def _supplier(self, consumer: Member, package: str) -> Offer | None:
        if (consumer, package) not in self._chosen:
            self._chosen[consumer, package] = self._choose(consumer, package)
        return self._chosen[consumer, package]

    def _choose(self, consumer: Member, package: str) -> Offer | None:
        """Of several publishers the nearest wins, then that of the wanted version, then a main worktree."""
        offers = {offer.member: offer for offer in reversed(self._by_package[package])}
        if consumer in offers:
            return None
        others = [offer for offer in offers.values() if not self._same_project(consumer, offer.member)]
        if len(others) < 2:
            return next(iter(others), None)
        wanted = self._versions_wanted(consumer).get(package, ())
        ranks = {
            offer: (
                len(posixpath.commonpath([consumer.name, offer.member.name])),
                all(_satisfies(offer, version) for version in wanted),
                offer.member.repo.git_dir == offer.member.repo.common_dir,
            )
            for offer in others
        }
        best = [offer for offer in others if ranks[offer] == max(ranks.values())]
        if len(best) == 1:
            return best[0]
        names = " and ".join(sorted(offer.member.name for offer in best))
        for member in (consumer, *(offer.member for offer in best)):
            self._undecided[member].append(
                f"{names} all publish {package}, so its uses in {consumer.name} are not linked."
            )
        return None

    def _same_project(self, one: Member, other: Member) -> bool:
        """Worktrees of one repo, or clones, which are known by the package at their top."""
        tops = [{offer.package for offer in self.offers(each) if "/" not in offer.manifest} for each in (one, other)]
        return one.repo.common_dir == other.repo.common_dir or bool(tops[0] & tops[1])


def packages_named_by(specifier: str) -> Iterator[str]:
    """The ids that the package holding an import could have, going by its name."""
    steps = specifier.split("/")
    yield "package:npm:" + "/".join(steps[: 2 if specifier.startswith("@") else 1])
    yield from ("package:go:" + "/".join(steps[:length]) for length in range(len(steps), 0, -1))
    crate = _crate_of(specifier)
    yield from (f"package:cargo:{crate}", f"package:cargo:{crate.replace('_', '-')}")
    if (module := specifier.partition(".")[0]) not in sys.stdlib_module_names:
        yield f"package:pypi:{module.lower().replace('_', '-')}"


def _crate_of(specifier: str) -> str:
    return specifier.removeprefix("::").partition("::")[0]


def _spelling(package: str) -> str:
    """NuGet's names are the same in any case."""
    return package.lower() if package.startswith("package:nuget:") else package


def _satisfies(offer: Offer, wanted: str) -> bool:
    if offer.ecosystem != "go":
        return admits(offer.ecosystem, wanted, offer.version)
    # A Go module's version is a tag, or ends in the start of a commit's id.
    commit, folder = offer.member.state.commit or "", posixpath.dirname(offer.manifest)
    if len(start := wanted.rpartition("-")[2]) == 12:
        return commit.startswith(start) or not start.strip("0")
    tag = posixpath.join("refs/tags", folder, wanted.removesuffix("+incompatible"))
    tagged = offer.member.repo.run("rev-parse", "--verify", "--quiet", f"{tag}^{{commit}}", check=False)
    return tagged.decode().strip() in ("", commit)
