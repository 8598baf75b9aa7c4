"""What frameworks ask of a definition: its value, decorators, members and bases."""

from snapindex.languages.frameworks.outside import last_part, lies_in
from snapindex.languages.frameworks.terms import Term
from snapindex.languages.values import Entity, Instance, Outside
from snapindex.model import code as kinds


def value_of(entity: Entity) -> Term:
    """What a variable holds, or a function returns."""
    return Term(entity.unit, entity.definition.value)


def variable_holding(value: Term) -> Entity | None:
    """The variable or field of a term's own file that is given it."""
    value.unit.context.watch(value.unit)
    definitions = enumerate(value.unit.code.definitions)
    variables = (value.unit.entity(index) for index, each in definitions if each.kind == kinds.VARIABLE)
    return next((each for each in variables if value_of(each) == value), None)


def qualified(entity: Entity) -> str:
    """What tells it apart within its file: `value#limit`, or `type#Shop.limit` for a field that is no symbol."""
    owner = entity.parent
    return entity.definition.node or f"{owner.definition.node if owner else ''}.{entity.definition.name}"


def decorators(entity: Entity) -> list[Term]:
    return [Term(entity.unit, expr) for expr in entity.definition.decorators]


def member(entity: Entity, name: str) -> Term:
    """A member as one type declares it."""
    found = entity.unit.context.own_member(entity, name)
    return Term(entity.unit, 0 if found is None else entity.definition.members[name])


def lineage(entity: Entity) -> list[Entity]:
    """A type, then its bases in the repo."""
    return [each.entity for each in entity.unit.context.ancestors(entity) if type(each) is Instance]


def outside_bases(entity: Entity, modules: str) -> list[str]:
    """The last names of those of a type's bases, however far up, that come from these modules."""
    bases = (each for each in entity.unit.context.ancestors(entity) if type(each) is Outside)
    return [last_part(each.module + each.trail) for each in bases if lies_in(each, modules)]


def is_closure(entity: Entity) -> bool:
    return bool(entity.definition.flags & kinds.CLOSURE)


def symbol_around(entity: Entity | None) -> str:
    """The id of a definition. An anonymous function belongs to the symbol around it."""
    while entity is not None and not entity.id:
        entity = entity.parent
    return entity.id if entity else ""


def decorated_methods(owner: Entity) -> list[Entity]:
    """Those that one type declares."""
    owner.unit.context.watch(owner.unit)
    inside = (index for index, each in enumerate(owner.unit.code.definitions) if each.parent == owner.index)
    found = map(owner.unit.entity, inside)
    return [each for each in found if each.definition.kind == kinds.FUNCTION and each.id and each.definition.decorators]
