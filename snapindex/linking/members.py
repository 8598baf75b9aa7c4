"""Members: through bases, extensions, unions and whatever lies outside the repo."""

from collections.abc import Sequence

from snapindex.languages import values
from snapindex.languages.values import (
    DOUBT,
    NULL,
    UNKNOWN,
    Declared,
    Either,
    Entity,
    Function,
    Generic,
    Group,
    Instance,
    Namespace,
    Outside,
    Super,
    Text,
    This,
    Tuple,
    TypeOf,
    Unit,
    Value,
    alternatives,
    built_in,
    declarations,
    either,
    group,
    identity,
    is_found,
    without_this,
)
from snapindex.linking.generics import Table, substitute
from snapindex.linking.memory import NAME
from snapindex.linking.scopes import Scopes
from snapindex.model import code as kinds

_LONGEST_TRAIL = 200
# What a member of something outside is, by the stage of its receiver.
_MEMBER_STAGES = (values.NAMED, values.METHOD, values.OPAQUE, values.OPAQUE)


def step_outside(value: Outside, step: str, stage: int) -> Outside:
    return Outside(value.module, value.trail + step if len(value.trail) < _LONGEST_TRAIL else value.trail, stage)


class Members(Scopes):
    def member(self, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Declared:
            receiver = self.plain(receiver)
        if receiver is UNKNOWN or receiver is DOUBT:
            return receiver
        if type(receiver) is Instance:
            return self._inherited(receiver, receiver, name)
        if type(receiver) is This:
            inner = receiver.instance
            return self._inherited(inner, receiver, name) if type(inner) is Instance else self.member(inner, name)
        if type(receiver) is Unit:
            found = self.exported(receiver, name)
            if not is_found(found):
                return receiver.rules.submodule(receiver.context, receiver, name) or found
            return found
        if type(receiver) is TypeOf:
            return self._static(receiver.instance, name)
        if type(receiver) is Outside:
            return step_outside(receiver, f".{name}", _MEMBER_STAGES[receiver.stage])
        if type(receiver) is Namespace:
            return receiver.rules.member(receiver.context, receiver.key, name)
        return self._of_composite(receiver, name)

    def _of_composite(self, receiver: Value, name: str) -> Value | None:
        if type(receiver) is Either or type(receiver) is Group:
            found = [each for value in receiver.values if (each := self.member(value, name)) is not None]
            if type(receiver) is Either:  # An alternative that lacks the member is not the one meant.
                return either(found) if found else None
            known = [each for each in found if is_found(each)]
            return group(known or found[:1])
        if type(receiver) is Super:
            this = self.this(receiver.entity.unit, receiver.entity.index)
            inner = without_this(this)
            above = self._search(self.ancestors(inner.entity)[1:], name) if type(inner) is Instance else UNKNOWN
            return above and substitute(above, {None: this})
        if type(receiver) is Generic:
            bound = self.bound_of(receiver)
            return self._inherited(bound, receiver, name) if type(bound) is Instance else self.member(bound, name)
        if type(receiver) is Text or type(receiver) is Tuple:
            return built_in(name, values.METHOD)
        return UNKNOWN if receiver is NULL else None

    def _static(self, instance: Value, name: str) -> Value | None:
        found = self.member(instance, name)
        if type(found) is Group:
            static = [each for each in found.values if _flags(each) & kinds.STATIC]
            return group(static) or found
        return found

    def _inherited(self, instance: Instance, receiver: Value, name: str) -> Value | None:
        entity = instance.entity
        found = self.remember(("member", entity, name), lambda: self._search(self.ancestors(entity), name), None)
        if found is None:
            return None
        table = self.table_of(instance) if entity.definition.generics else {}
        if entity.definition.name:  # A literal's closures keep the receiver around it.
            table[None] = receiver
        return substitute(found, table)

    def _search(self, ancestors: Sequence[Value], name: str) -> Value | None:
        overloads: list[Value] = []
        guess: Value | None = None
        for ancestor in ancestors:
            if type(ancestor) is not Instance:
                guess = guess or self.member(ancestor, name)
                continue
            own = [found for part in self.parts(ancestor.entity) if (found := self._in_part(ancestor, part, name))]
            if len(own) > 1:
                own = _without_prototypes(own)
            if own:
                # A field hides the fields above it, but not the methods of its name.
                hidden = type(own[0]) is Declared and any(type(each) is Declared for each in overloads)
                if not hidden:
                    overloads += own
                if not ancestor.entity.unit.rules.overloads or type(own[0]) not in (Function, Group, Declared):
                    break
            elif not ancestor.entity.unit.path:  # A prelude lists only the members whose types matter.
                guess = guess or built_in(name, values.METHOD)
        return group(overloads) or guess

    def _in_part(self, ancestor: Instance, part: Entity, name: str) -> Value | None:
        found = self.own_member(part, name)
        if found is None or not ancestor.arguments:
            return found
        return substitute(found, self._part_table(ancestor, part))

    def _part_table(self, instance: Instance, part: Entity) -> Table:
        """The type variables of one declaration of a type, as that instance fills them."""
        if part.definition.kind == kinds.EXTENSION and type(target := self.extended(part)) is Instance:
            pairs = zip(target.arguments, instance.arguments, strict=False)
            return {variable.entity: value for variable, value in pairs if type(variable) is Generic}
        return self.table_of(Instance(part, instance.arguments))

    def own_member(self, entity: Entity, name: str) -> Value | None:
        self.lookups.add(entity.unit.lookup)
        self.lookups.add(NAME + name)
        expr = entity.definition.members.get(name)
        return None if expr is None else self.evaluate(entity.unit, expr)

    def variables(self, entity: Entity) -> list[Entity]:
        """A definition's type variables."""
        found = [self.instance(self.evaluate(entity.unit, expr)) for expr in entity.definition.generics]
        return list(dict.fromkeys(each.entity for each in found if type(each) is Generic))

    def table_of(self, instance: Instance) -> Table:
        variables = self.variables(instance.entity)
        table: Table = dict(zip(variables, instance.arguments, strict=False))
        for variable in variables[len(instance.arguments) :]:
            if variable.definition.bases:
                table[variable] = substitute(self.evaluate(variable.unit, variable.definition.bases[0]), table)
        return table

    def bound_of(self, generic: Generic) -> Value:
        bound = self.evaluate(generic.entity.unit, generic.entity.definition.value)
        return UNKNOWN if type(bound) is Generic else bound

    def own_instance(self, entity: Entity) -> Instance:
        """A type's instance as its own body sees it."""
        return Instance(entity, tuple(map(Generic, self.variables(entity))) if entity.definition.generics else ())

    def this(self, unit: Unit, index: int) -> Value:
        entity = unit.entity(index)
        return This(self.extended(entity) if entity.definition.kind == kinds.EXTENSION else self.own_instance(entity))

    def extended(self, extension: Entity) -> Value:
        unit, target = extension.unit, extension.definition.value
        return self.remember(("extended", extension), lambda: self.instance(self.evaluate(unit, target)), UNKNOWN)

    def parts(self, entity: Entity) -> Sequence[Entity]:
        unit = entity.unit
        if unit.context is not self:
            return unit.context.parts(entity)
        return self.remember(
            ("parts", entity), lambda: (entity, *unit.rules.parts(self, entity), *self._extensions(entity)), (entity,)
        )

    def _extensions(self, entity: Entity) -> list[Entity]:
        name = entity.definition.name
        key = entity.unit.rules.extension_key(entity.unit.path, name) if name and entity.unit.path else None
        if key is None:
            return []
        self.lookups.add(NAME + name)
        found = []
        for unit in self.providing(key):
            for index, definition in enumerate(unit.code.definitions):
                if definition.kind == kinds.EXTENSION and definition.name == name:
                    extended = self.extended(unit.entity(index))
                    targets = extended.values if type(extended) is Group else alternatives(extended)
                    if any(type(target) is Instance and target.entity is entity for target in targets):
                        found.append(unit.entity(index))
        return found

    def bases(self, entity: Entity) -> list[Value]:
        """A type's direct bases, as instances, in terms of its own type variables."""
        own = self.own_instance(entity)
        found: list[Value] = []
        for part in self.parts(entity):
            for expr in part.definition.bases:
                base = self.instance(self.evaluate(part.unit, expr))
                if part is not entity and own.arguments:
                    base = substitute(base, self._part_table(own, part))
                found += base.values if type(base) is Group or type(base) is Either else (base,)
        return [base for base in found if base is not NULL]

    def ancestors(self, entity: Entity) -> Sequence[Value]:
        return self.remember(("ancestors", entity), lambda: self._linearise(entity), (Instance(entity),))

    def _linearise(self, entity: Entity) -> tuple[Value, ...]:
        lines: list[Sequence[Value]] = []
        for base in self.bases(entity):
            if type(base) is Instance:
                table = self.table_of(base)
                line = self.ancestors(base.entity)
                lines.append([substitute(ancestor, table) for ancestor in line] if table else line)
            else:
                lines.append([base if type(base) in (Outside, Unit) else UNKNOWN])
        order: dict[object, Value] = {entity: self.own_instance(entity)}
        if entity.unit.rules.nearest_base_first:
            for level in range(max(map(len, lines), default=0)):
                for ancestor in (line[level] for line in lines if level < len(line)):
                    order.setdefault(identity(ancestor), ancestor)
        else:  # A shared base comes after all that inherit from it.
            for ancestor in (ancestor for line in lines for ancestor in line if identity(ancestor) is not entity):
                order[identity(ancestor)] = order.pop(identity(ancestor), ancestor)
        return tuple(order.values())


def _without_prototypes(found: list[Value]) -> list[Value]:
    """Of a method that one part of a type declares and another defines, the definition."""
    flat = [each for value in found for each in declarations(value)]
    functions = [each.entity for each in flat if type(each) is Function]
    bodies = {each.definition.node: each.parent for each in functions if not each.definition.flags & kinds.ABSTRACT}

    def is_prototype(method: Entity) -> bool:
        owner = method.parent
        # A protocol's requirement stays: a type that conforms may replace the default that an extension gives.
        if not method.definition.flags & kinds.ABSTRACT or owner is None or owner.definition.flags & kinds.INTERFACE:
            return False
        return bodies.get(method.definition.node, owner) is not owner

    return [each for each in flat if type(each) is not Function or not is_prototype(each.entity)]


def _flags(value: Value) -> int:
    return value.entity.definition.flags if type(value) is Function or type(value) is Declared else 0
