"""An entry in a JSON settings file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from snapindex.integrations.edits import jsonc
from snapindex.integrations.edits.edit import Edit, Found, Refused, append, cut

NAME = "snapindex"
HOOK_COMMAND = "snapindex hook "


@dataclass(frozen=True)
class JsonEntry(Edit):
    """The member `snapindex` of the object at `keys`. One that is there already is the user's to tune, and stays."""

    keys: tuple[str, ...]
    value: dict[str, Any]
    preamble: dict[str, Any] = field(default_factory=dict)  # What a new file of this kind must hold.

    def is_in(self, text: str) -> bool:
        return self._locate(text) is not None

    def add(self, text: str, found: Found) -> str:
        if self.is_in(text):
            return text
        if not jsonc.has_value(text):
            text = append(text, "{}")
            for key, value in self.preamble.items():
                text = jsonc.insert(text, jsonc.parse(text), key, value)
        else:
            self._note_what_pruning_would_take(text, found)
        containers = self._containers(text)
        value = self._container()
        missing = self.keys[len(containers) - 1 :]
        if not missing:
            return jsonc.insert(text, containers[-1], NAME if isinstance(value, dict) else None, self.value)
        for key in reversed(missing[1:]):
            value = {key: value}
        return jsonc.insert(text, containers[-1], missing[0], value)

    def remove(self, text: str, found: Found) -> str:
        while place := self._locate(text):
            text = jsonc.delete(text, *place)
        for depth in range(len(self.keys), 0, -1):
            *_, parent, container = self._containers(text)[: depth + 1]
            if not jsonc.is_blank(text, container):
                return text
            if original := found.pop(self._label(depth), None):
                return text[: container.value_start] + original + text[container.end :]
            text = jsonc.delete(text, parent, container)
        root = jsonc.parse(text)
        if not self._is_bare(text, root):
            return text
        if original := found.pop(self._label(0), None):
            return text[: root.start] + original + text[root.end :]
        return cut(text, root.start, root.end)

    def _container(self) -> Any:
        """The container at `keys`, were this its only entry."""
        return {NAME: self.value}

    def _locate(self, text: str) -> tuple[jsonc.Element, jsonc.Element] | None:
        """The entry's container and the entry."""
        containers = self._containers(text) if jsonc.has_value(text) else []
        return next(self._ours(containers[-1]), None) if len(containers) > len(self.keys) else None

    def _ours(self, container: jsonc.Element) -> Iterator[tuple[jsonc.Element, jsonc.Element]]:
        return ((container, child) for child in container.children if child.key == NAME)

    def _containers(self, text: str) -> list[jsonc.Element]:
        """The root and what `keys` lead through, as far as that exists."""
        containers = [jsonc.parse(text)]
        for key in self.keys:
            if (child := containers[-1].child(key)) is None:
                break
            containers.append(child)
        for depth, container in enumerate(containers):
            if not isinstance(container.value, type(self._container()) if depth == len(self.keys) else dict):
                raise Refused(f"holds something unexpected at `{self._label(depth)}`")
        return containers

    def _note_what_pruning_would_take(self, text: str, found: Found) -> None:
        containers = self._containers(text)
        last = containers[-1]
        if jsonc.is_blank(text, last) or (len(containers) == 1 and self._is_bare(text, last)):
            found[self._label(len(containers) - 1)] = text[last.value_start : last.end]

    def _is_bare(self, text: str, root: jsonc.Element) -> bool:
        """Whether a document holds no more than a new one would. A slash in it can only start a comment."""
        return root.value in ({}, self.preamble) and "/" not in text[root.start : root.end]

    def _label(self, depth: int) -> str:
        return "/" + "/".join(self.keys[:depth])


class JsonHook(JsonEntry):
    """An item of the array at `keys`, known by the command that it runs."""

    def _container(self) -> Any:
        return [self.value]

    def _ours(self, container: jsonc.Element) -> Iterator[tuple[jsonc.Element, jsonc.Element]]:
        for child in container.children:
            group = child.child("hooks")
            if _runs_snapindex(child) or (group and group.children and all(map(_runs_snapindex, group.children))):
                yield container, child
            elif group:
                yield from self._ours(group)


def _runs_snapindex(hook: jsonc.Element) -> bool:
    return isinstance(hook.value, dict) and HOOK_COMMAND in str(hook.value.get("command"))
