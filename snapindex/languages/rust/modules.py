"""Names in Rust's modules: items, imports, globs and macros. A module is a file, or a `mod` block in one."""

from collections.abc import Iterator
from dataclasses import dataclass

from snapindex.languages.rules import Context
from snapindex.languages.rust import crates, tables
from snapindex.languages.values import (
    UNKNOWN,
    Function,
    Namespace,
    Outside,
    TypeOf,
    Unit,
    Value,
    alternatives,
    declarations,
    group,
    is_found,
)
from snapindex.model import code as kinds
from snapindex.model.code import NOTHING

MACRO_KEY = "rust-macro:"


@dataclass(frozen=True, slots=True)
class Module:
    unit: Unit
    index: int = NOTHING  # Of its namespace, unless it is the whole file.

    @staticmethod
    def at(context: Context, path: str | None) -> "Module | None":
        unit = context.unit(path) if path else None
        return Module(unit) if unit else None

    @staticmethod
    def of(value: Value | None) -> "Module | None":
        if type(value) is not Namespace:
            return None
        index, _, path = value.key.partition(":")
        unit = value.context.unit(path)
        return Module(unit, int(index)) if unit else None

    @property
    def value(self) -> Namespace:
        return Namespace(self.unit.context, self.unit.rules, f"{self.index}:{self.unit.path}")

    def own(self, key: str) -> Value | None:
        context = self.unit.context
        if self.index == NOTHING:
            return context.bound(self.unit, key)
        return context.own_member(self.unit.entity(self.index), key)

    def _around(self) -> "Module":
        definitions = self.unit.code.definitions
        index = definitions[self.index].parent
        while index != NOTHING and definitions[index].kind != kinds.NAMESPACE:
            index = definitions[index].parent
        return Module(self.unit, index)

    def scopes(self) -> list["Module"]:
        """From a block with items out to the module that holds it."""
        is_block = self.index != NOTHING and not self.unit.code.definitions[self.index].name
        return [self, *self._around().scopes()] if is_block else [self]

    def parent(self) -> "Module | None":
        module = self.scopes()[-1]
        if module.index != NOTHING:
            return module._around().scopes()[-1]
        unit, inline = crates.parent_of(self.unit.context, self.unit.path) or (None, [])
        found = Module(unit) if unit else None
        for name in inline:
            found = found and Module.of(found.own(name + tables.MODULE))
        return found

    def root(self) -> "Module":
        context, path = self.unit.context, self.unit.path
        root = context.remember(("rust-root", path), lambda: crates.root_of(context, path), path)
        return Module.at(context, root) or self

    def is_inside(self, other: "Module") -> bool:
        module: Module | None = self
        for _ in range(crates.DEEPEST):
            if module is None or module == other:
                break
            module = module.parent()
        return module == other

    def member(self, name: str) -> Value | None:
        """All that a name stands for here: a module and a function may share one."""

        def search() -> Value | None:
            found = self._declared(name) or self._globbed(name, {self})
            return found or (
                self._macro_of_crate(name + tables.MACRO, exported_only=True) if self.root() == self else None
            )

        return self.unit.context.remember(("rust-member", self, name), search, None)

    def _declared(self, name: str) -> Value | None:
        item = self.own(name)
        if item is UNKNOWN or name.endswith(tables.MACRO):  # As in `pub(crate) use name;` after a macro.
            return self.own(name + tables.MODULE) or self.own(name + tables.MACRO) or item
        found = [each for each in (item, self.own(name + tables.MODULE)) if each is not None]
        return group(found) or self.own(name + tables.MACRO)

    def globs(self, key: str = tables.GLOBS) -> Iterator[Value]:
        listed = self.own(key)
        return (one for each in (declarations(listed) if listed else ()) for one in alternatives(each))

    def _globbed(self, name: str, seen: set["Module"], asker: "Module | None" = None) -> Value | None:
        """A name from the star imports. A module shows what is private only to those inside it."""
        asker = asker or self
        for source in self.globs(tables.GLOBS if asker.is_inside(self) else tables.PUBLIC + tables.GLOBS):
            module, found = Module.of(source), None
            if type(source) is TypeOf and name[:1].isupper():  # An enum's variants.
                found = self.unit.context.member(source, name)
                found = found if is_found(found) else None
            elif module is not None and module not in seen:
                seen.add(module)
                is_visible = module.own(tables.PUBLIC + name) is not None or asker.is_inside(module)
                found = (module._declared(name) if is_visible else None) or module._globbed(name, seen, asker)
            if found is not None:
                return found
        return None

    def head(self, name: str) -> Value | None:
        """The module or type with which a path starts, unless that is a crate."""
        for scope in self.scopes():
            if found := scope.step(name):
                return found
        return None

    def step(self, name: str) -> Value | None:
        """A name that a path goes on from, which no function can be."""
        found = self.own(name + tables.MODULE) or self.member(name) or UNKNOWN
        return group([each for each in declarations(found) if type(each) is not Function and each is not UNKNOWN])

    def macro(self, key: str) -> Value | None:
        """An imported macro, else the crate's own of that name: textual scope reaches across files."""
        name = key.removesuffix(tables.MACRO)
        imported = self.own(name) or self.head(name)
        for each in declarations(imported or self.member(name) or UNKNOWN):
            if type(each) is Outside or (type(each) is Function and each.entity.definition.name == key):
                return each
        return self._macro_of_crate(key, exported_only=False)

    def _macro_of_crate(self, key: str, exported_only: bool) -> Value | None:
        context = self.unit.context
        found: list[Value] = []
        for unit in context.providing(MACRO_KEY + key):
            if Module(unit).root() == self.root():
                context.watch(unit)
                for index, definition in enumerate(unit.code.definitions):
                    if definition.name == key and (definition.flags & kinds.STATIC or not exported_only):
                        found.append(Function(unit.entity(index)))
        return group(found)
