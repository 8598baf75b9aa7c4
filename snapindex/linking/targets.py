"""Where a use ends, given its value."""

from snapindex.languages import values
from snapindex.languages.values import (
    DOUBT,
    UNKNOWN,
    Declared,
    Either,
    Entity,
    Function,
    Group,
    Instance,
    Namespace,
    Outside,
    Super,
    This,
    TypeOf,
    Unit,
    Value,
    type_in,
)
from snapindex.linking.evaluator import Evaluator
from snapindex.model import code as kinds
from snapindex.model.ids import file_id

# A node's id, something outside the repo, `UNKNOWN`, or `LOCAL`. Several ends are alternatives.
End = str | Value
LOCAL = Value()  # Known, and no node: a field, a closure, a module.
_STANDARD = Outside(values.BUILT_IN)
_DEEPEST = 4  # Variables and alternatives that a call is followed through. They may form a cycle.


def _end(entity: Entity) -> End:
    return entity.id or (LOCAL if entity.unit.path else _STANDARD)


def _type_end(instance: Value, otherwise: End) -> End:
    if type(instance) is Instance:
        return _end(instance.entity)
    return instance if type(instance) is Outside else otherwise


def named(value: Value) -> list[End]:
    """What a name stands for."""
    if type(value) is Function or type(value) is Declared:
        return [_end(value.entity)]
    if type(value) is TypeOf:
        return [_type_end(value.instance, LOCAL)]
    if type(value) is Either or type(value) is Group:
        return [end for each in value.values for end in named(each)]
    return [value if value is UNKNOWN or type(value) is Outside else LOCAL]


def imported(value: Value) -> list[End]:
    if type(value) is Unit:
        return [file_id(value.context.prefix + value.path)]
    if type(value) is Namespace:
        paths = value.rules.files(value.context, value.key)
        return [file_id(value.context.prefix + path) for path in paths] or [LOCAL]
    if type(value) is Either or type(value) is Group:
        return [end for each in value.values for end in imported(each)]
    return named(value)


def called(evaluator: Evaluator, value: Value, depth: int = 0) -> list[End]:
    """What calling a value runs, or constructs."""
    if type(value) is Function:
        entity = value.entity
        # A function type without a name is a callback, which may be any function.
        is_callback = not entity.id and entity.unit.path and entity.definition.flags & kinds.ABSTRACT
        return [UNKNOWN if is_callback else _end(entity)]
    if type(value) is Outside:
        return [value]
    if value is DOUBT:
        return [LOCAL]
    if depth > _DEEPEST:
        return [UNKNOWN]
    if type(value) is TypeOf:
        return _constructed(value.instance)
    if type(value) is Declared:
        return _through_variable(evaluator, value, depth)
    if type(value) is Either:
        return [end for each in value.values for end in called(evaluator, each, depth + 1)]
    if type(value) is Group:
        return _of_group([called(evaluator, each, depth + 1) for each in sorted(value.values, key=_is_only_a_type)])
    if type(value) is Super:
        return [end for base in evaluator.bases(value.entity)[:1] for end in _constructed(base)] or [UNKNOWN]
    functions = evaluator.signatures(value)
    return called(evaluator, functions[0]) if functions else [UNKNOWN]


def _constructed(instance: Value) -> list[End]:
    if type(instance) is This:
        return _constructed(instance.instance)
    if type(instance) is Either or type(instance) is Group:
        ends = [_constructed(each) for each in instance.values]
        return _of_group(ends) if type(instance) is Group else [end for each in ends for end in each]
    return [_type_end(instance, UNKNOWN)]


def _through_variable(evaluator: Evaluator, variable: Declared, depth: int) -> list[End]:
    """Another name for a function ends on that function, and any other variable on itself."""
    entity = variable.entity
    if entity.id.startswith("function:") and not entity.definition.flags & kinds.PROPERTY:
        return [entity.id]
    ends = called(evaluator, evaluator.plain(variable), depth + 1)
    if entity.id and not any(type(end) is str for end in ends):
        return [end for end in ends if type(end) is Outside and end.stage == values.NAMED] or [entity.id]
    return ends


def _of_group(candidates: list[list[End]]) -> list[End]:
    """The first declaration, with its namesakes in other files: which of those is built is not known here."""
    nodes = [end for ends in candidates for end in ends if type(end) is str]
    if not nodes:
        return candidates[0]
    kind, name = nodes[0].partition(":")[0], nodes[0].rpartition("#")[2]
    return [nodes[0]] if kind == "type" else [end for end in nodes if end.startswith(kind) and end.endswith(f"#{name}")]


def _is_only_a_type(value: Value) -> bool:
    if type(value) is Declared:
        return value.entity.definition.kind == kinds.ALIAS
    entity = type_in(value)
    return entity is not None and bool(entity.definition.flags & kinds.INTERFACE)
