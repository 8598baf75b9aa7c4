"""The text of the pages. It holds no time and no absolute path, so equal repos give equal bytes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from snapindex.model.graph import LIKELY, Edge
from snapindex.model.ids import SYMBOL_KINDS, kind_of
from snapindex.query.wiki.profiles import Offer, Package, Profile
from snapindex.query.wiki.stamps import STAMP
from snapindex.query.wording import count, some
from snapindex.views.text.rows import label
from snapindex.views.wiki.markdown import code, diagram, table
from snapindex.workspace.layout import LONE

INDEX = "index.md"
_MOST_CITATIONS = 5
_MOST_FOLDERS = 30
# Dependencies that say what kind of project this is: the names of packages, or how they start.
_FRAMEWORKS = re.compile(
    r"(django|fastapi|flask|sqlalchemy|celery|pytest|numpy|pandas|torch|react|next|vue|nuxt|svelte|@angular/core"
    r"|express|fastify|hono|koa|@nestjs/core|@prisma/client|typeorm|drizzle-orm|graphql|payload|jest|vitest|rails"
    r"|sinatra|axum|actix-web|rocket|tokio|diesel|sqlx|laravel/framework|gorm\.io/gorm|github\.com/gin-gonic/gin)$"
    r"|org\.springframework|Microsoft\.AspNetCore|symfony/framework"
)


def page_names(repos: Iterable[str]) -> dict[str, str]:
    """A file name for each repo, distinct also where case is ignored."""
    names: dict[str, str] = {}
    taken = {INDEX}
    for repo in repos:
        stem = "repo" if repo == LONE else re.sub(r"[^\w.-]+", "-", repo).lstrip(".")
        while f"{stem.lower()}.md" in taken:
            stem += "_"
        taken.add(f"{stem.lower()}.md")
        names[repo] = f"{stem}.md"
    return names


def index_page(profiles: Sequence[Profile], names: dict[str, str]) -> str:
    rows = [
        (
            f"[{code(_title(each))}]({names[each.name]})",
            code((each.commit or "none")[:12]) + (" with uncommitted changes" if each.is_dirty else ""),
            ", ".join(language for language, _ in _lines_by_language(each)[:3]),
            len(each.files),
            len(_offers(each, "endpoint")),
            len(_offers(each, "table", "collection")),
        )
        for each in profiles
    ]
    lines = [f"{STAMP} -->", "# Wiki", ""]
    lines += table("Repos", ("Repo", "Commit", "Languages", "Files", "Endpoints", "Tables"), rows)
    return "\n".join([*lines, "## How the repos use each other", "", *_diagram(profiles)])


def repo_page(profile: Profile, profiles: Sequence[Profile]) -> str:
    commit = f"Commit {code(profile.commit)}" if profile.commit else "No commit yet"
    lines = [profile.stamp, f"# {code(_title(profile))}", ""]
    lines += [f"{commit}{', with uncommitted changes' if profile.is_dirty else ''}. Back to the [index]({INDEX}).", ""]
    lines += _stack(profile)
    lines += table("Layout", ("Folder", "Files", "Lines", "Mostly"), _layout(profile))
    central = [
        (code(symbol.name), symbol.form or symbol.kind, _cite(path, symbol.line)) for path, symbol in profile.central
    ]
    lines += table("Most used code", ("Name", "Kind", "Defined at"), central)
    lines += table("Endpoints", ("Endpoint", "Handler", "Defined at", "Requested by"), _endpoints(profile))
    lines += table("Requests", ("Endpoint", "Requested by"), _uses(profile, ["endpoint"], "requests"))
    lines += table("Tables", ("Table", "Defined at", "Read by", "Written by"), _tables(profile))
    accesses = _uses(profile, ["table", "collection"], "reads", "writes")
    lines += table("Data access", ("Table", "Read by", "Written by"), accesses)
    lines += table("Environment", ("Variable", "Read by"), _uses(profile, ["env"], "reads"))
    lines += table("Publishes", ("Package", "Version", "Declared at"), map(_published, profile.publishes))
    lines += table("Dependencies", ("Package", "Version", "Group", "Declared at"), map(_needed, profile.dependencies))
    if len(near := _with_neighbours(profile, profiles)) > 1:
        lines += ["## Other repos", "", *_diagram(near)]
    return "\n".join(lines)


def _with_neighbours(profile: Profile, profiles: Sequence[Profile]) -> list[Profile]:
    """A repo, those that it uses and those that use it."""
    names = {profile.name, *profile.relies_on}
    return [each for each in profiles if each.name in names or profile.name in each.relies_on]


def _title(profile: Profile) -> str:
    """A lone repo's folder differs from clone to clone, so its package names it."""
    if profile.name != LONE:
        return profile.name
    return next((_name(package) for package in profile.publishes if "/" not in package.path), "repo")


def _stack(profile: Profile) -> list[str]:
    languages = [f"{language} ({count(lines, 'line')})" for language, lines in _lines_by_language(profile)]
    frameworks = sorted({code(_name(each)) for each in profile.dependencies if _FRAMEWORKS.match(_name(each))})
    built_on = [f"Built on: {some(frameworks, 15)}.", ""] if frameworks else []
    return ["## Stack", "", f"Languages: {some(languages, 8) or 'none'}.", "", *built_on]


def _lines_by_language(profile: Profile) -> list[tuple[str, int]]:
    lines: Counter[str] = Counter()
    for entry in profile.files.values():
        lines[entry.language] += entry.lines
    return sorted((+lines).items(), key=lambda item: (-item[1], item[0]))


def _layout(profile: Profile) -> Iterator[tuple[object, ...]]:
    """The top folders, each with its subfolders while those are few."""
    for depth in (2, 1):
        folders = defaultdict(list)
        for path, entry in profile.files.items():
            folders["/".join(path.split("/")[:-1][:depth]) or "."].append(entry)
        if len(folders) <= _MOST_FOLDERS:
            break
    for folder, entries in sorted(folders.items()):
        language = Counter(entry.language for entry in entries).most_common(1)[0][0]
        yield code(f"{folder}/"), len(entries), sum(entry.lines for entry in entries), language


def _offers(profile: Profile, *kinds: str) -> dict[str, Offer]:
    return {node_id.partition(":")[2]: offer for node_id, offer in profile.offers.items() if kind_of(node_id) in kinds}


def _endpoints(profile: Profile) -> Iterator[tuple[str, ...]]:
    for name, offer in sorted(_offers(profile, "endpoint").items(), key=lambda item: item[0].partition(" ")[::-1]):
        handlers = sorted({code(label(edge.target)) for edge in offer.definitions if edge.kind == "handles"})
        yield code(name), some(handlers), _definitions(offer), _users(offer.uses, "requests")


def _tables(profile: Profile) -> Iterator[tuple[str, ...]]:
    for name, offer in _offers(profile, "table", "collection").items():
        yield code(name), _definitions(offer), _users(offer.uses, "reads"), _users(offer.uses, "writes")


def _uses(profile: Profile, node_kinds: Sequence[str], *edge_kinds: str) -> Iterator[tuple[str, ...]]:
    for node_id, edges in profile.uses.items():
        if kind_of(node_id) in node_kinds and any(users := [_users(edges, kind) for kind in edge_kinds]):
            yield code(node_id.partition(":")[2]), *users


def _definitions(offer: Offer) -> str:
    return some(list(dict.fromkeys(_cite(edge.path, *edge.lines[:1]) for edge in offer.definitions)), _MOST_CITATIONS)


def _users(edges: Sequence[Edge], kind: str) -> str:
    return some([_user(edge) for edge in edges if edge.kind == kind], _MOST_CITATIONS)


def _user(edge: Edge) -> str:
    name = f"{code(label(edge.source, edge.path))} at " if kind_of(edge.source) in SYMBOL_KINDS else ""
    return name + _cite(edge.path, *edge.lines[:1]) + (f" ({LIKELY})" if edge.confidence == LIKELY else "")


def _cite(path: str, line: int = 1) -> str:
    return code(f"{path}:{line}")


def _name(package: Package) -> str:
    return package.id.split(":", 2)[2]


def _published(package: Package) -> tuple[str, ...]:
    return code(_name(package)), code(package.version), _cite(package.path, package.line)


def _needed(package: Package) -> tuple[str, ...]:
    return code(_name(package)), code(package.version), code(package.group), _cite(package.path, package.line)


def _diagram(profiles: Sequence[Profile]) -> list[str]:
    labels = {each.name: _title(each) for each in profiles}
    arrows = [
        (each.name, ", ".join(count(number, kind) for kind, number in sorted(used.items())), other)
        for each in profiles
        for other, used in sorted(each.relies_on.items())
        if other in labels
    ]
    return diagram(labels, arrows)
