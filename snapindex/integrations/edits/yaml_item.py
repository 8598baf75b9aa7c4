"""An item of a list at the top level of a YAML file."""

from contextlib import suppress
from dataclasses import dataclass

import yaml

from snapindex.integrations.edits.edit import Edit, Found, Refused, append, cut, newline_of


@dataclass(frozen=True)
class YamlItem(Edit):
    """A path in the list under `key`. A lone value there becomes a list for as long as the path is in it."""

    key: str
    item: str

    def is_in(self, text: str) -> bool:
        return self.item in _values(self._find(text)[1])

    def add(self, text: str, found: Found) -> str:
        if self.is_in(text):
            return text
        _, value = self._find(text)
        if value is None:
            edited = append(text, f"{self.key}:\n  - {self.item}")
        elif isinstance(value, yaml.SequenceNode) and value.value:
            edited = self._extended(text, value)
        else:
            start, end = value.start_mark.index, value.end_mark.index
            found[self.key] = text[start:end]
            edited = text[:start] + self._as_list(text[start:end]) + text[end:]
        return self._checked(edited, [*_values(value), self.item])

    def remove(self, text: str, found: Found) -> str:
        key, value = self._find(text)
        assert key and value
        items = _items(value)
        position = _values(value).index(self.item)
        start, end = items[position].start_mark.index, items[position].end_mark.index
        original = found.pop(self.key, None)
        widened = "" if original is None else self._as_list(original)
        if original is not None and text.endswith(widened, 0, value.end_mark.index):
            edited = text[: value.end_mark.index - len(widened)] + original + text[value.end_mark.index :]
        elif len(items) == 1:
            edited = cut(text, key.start_mark.index, _line_end(text, end))
        elif not getattr(value, "flow_style", False):
            edited = text[: _line_end(text, text.rfind("\n", 0, start) - 1)] + text[_line_end(text, end) :]
        elif position:
            edited = text[: items[position - 1].end_mark.index] + text[end:]
        else:
            edited = text[:start] + text[items[1].start_mark.index :]
        return self._checked(edited, [each for each in _values(value) if each != self.item])

    def _extended(self, text: str, sequence: yaml.SequenceNode) -> str:
        end = sequence.value[-1].end_mark.index
        if sequence.flow_style:
            return f"{text[:end]}, {self.item}{text[end:]}"
        start, end = sequence.value[-1].start_mark.index, _line_end(text, end)
        dash = text[text.rfind("\n", 0, start) + 1 : start]
        return text[:end] + newline_of(text) + dash + self.item + text[end:]

    def _as_list(self, original: str) -> str:
        if yaml.safe_load(original):
            return f"[{original}, {self.item}]"
        return f"[{self.item}]" if original else f" [{self.item}]"

    def _find(self, text: str) -> tuple[yaml.Node, yaml.Node] | tuple[None, None]:
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.YAMLError as error:
            raise Refused(f"is not valid YAML ({getattr(error, 'problem', error)})") from error
        if root is not None and not isinstance(root, yaml.MappingNode) and _items(root):
            raise Refused("is not a YAML mapping")
        pairs = root.value if isinstance(root, yaml.MappingNode) else []
        return next(((key, value) for key, value in pairs if key.value == self.key), (None, None))

    def _checked(self, edited: str, expected: list[str]) -> str:
        with suppress(Refused):
            if _values(self._find(edited)[1]) == expected:
                return edited
        raise Refused(f"writes `{self.key}` in a form that cannot be edited safely")


def _items(value: yaml.Node | None) -> list[yaml.Node]:
    if isinstance(value, yaml.SequenceNode):
        return list(value.value)
    return [] if value is None or value.tag.endswith(":null") else [value]


def _values(value: yaml.Node | None) -> list[str]:
    return [str(item.value) for item in _items(value)]


def _line_end(text: str, position: int) -> int:
    return position + len(text[position:].partition("\n")[0].removesuffix("\r"))
