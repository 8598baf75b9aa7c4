"""The one way from a snapshot and some changed files to the next snapshot, for commits and overlays alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from snapindex.git.objects import Objects
from snapindex.git.repo import Repo
from snapindex.indexing.extracting import Outcome, Task, extract_all
from snapindex.indexing.pool import Effort
from snapindex.indexing.selection import Selection, Source
from snapindex.indexing.settings import Settings
from snapindex.indexing.version import grammar_loads
from snapindex.languages.registry import TEXT, language_of, script_language
from snapindex.languages.rules import provided_keys
from snapindex.store.records import CODE, FileEntry
from snapindex.store.snapshot import Snapshot


@dataclass
class Builder:
    repo: Repo
    settings: Settings
    effort: Effort
    full: bool = False  # Trust no stored facts.
    parsed: int = field(default=0, init=False)

    def advance(self, base: Snapshot, sources: Mapping[str, Source | None], may_merge: bool = True) -> Snapshot:
        """The base with these files in place of its own; None deletes one. The caller stores the manifest."""
        changes = self._with_facts(base, {path: source for path, source in sources.items() if source})
        changed: dict[str, FileEntry | None] = {path: None for path in sources if not sources[path] and base.file(path)}
        changed |= changes.entries
        if not changed:
            return base
        from snapindex.indexing.draft import Draft
        from snapindex.indexing.layering import MOST_LAYERS, add_layer, merged

        snapshot = Snapshot(base.store, add_layer(Draft(base, changed, changes.provided), self.effort))
        return Snapshot(base.store, merged(snapshot)) if may_merge and len(snapshot.layers) > MOST_LAYERS else snapshot

    def _with_facts(self, base: Snapshot, sources: dict[str, Source]) -> Outcome:
        """The files that differ from the base's, once the store has their facts."""
        outcome = Outcome()
        tasks: dict[str, Task] = {}
        replace = self.full
        for path, (entry, source) in self._entries(sources).items():
            if not entry.skipped:
                known = None if self.full else base.facts.find(entry.key)
                if known is None or (known.entry.lacks_grammar and grammar_loads(entry.language)):
                    task = Task(entry.blob, entry.language, source.size or 0, [], source.content)
                    tasks.setdefault(entry.key, task).paths.append(path)
                    replace |= known is not None
                    continue
                entry = known.entry
            if entry != base.file(path):
                outcome.entries[path] = entry
                if not entry.skipped:
                    outcome.provided[path] = provided_keys(path, entry.language, base.facts.part(entry.key, CODE))
        if tasks:
            extracted = extract_all(self.repo, base, list(tasks.values()), self.effort, replace)
            outcome.entries |= extracted.entries
            outcome.provided |= extracted.provided
            self.parsed += len(tasks)
        return outcome

    def _entries(self, sources: dict[str, Source]) -> dict[str, tuple[FileEntry, Source]]:
        """Each file's language, and the reason to skip it if its name or size gives one."""
        objects, selection = Objects(self.repo), Selection(self.settings)
        reasons = {path: source.skipped or selection.reason_to_skip(path) for path, source in sources.items()}
        sizes = objects.sizes({each.blob for path, each in sources.items() if each.size is None and not reasons[path]})
        sources = {path: each._replace(size=sizes.get(each.blob, each.size)) for path, each in sources.items()}
        for path, source in sources.items():
            if not reasons[path] and (source.size or 0) > selection.size_limit(path):
                reasons[path] = selection.too_large(path)
        languages = {path: language_of(path, self.settings.extensions) for path in sources}
        scripts = [path for path in sources if not languages[path] and not reasons[path]]
        from_git = iter(objects.read([sources[path].blob for path in scripts if sources[path].content is None]))
        for path in scripts:
            content = sources[path].content
            languages[path] = script_language(next(from_git) if content is None else content)
        return {
            path: (FileEntry(source.blob, languages[path] or TEXT, skipped=reasons[path]), source)
            for path, source in sources.items()
        }
