"""Which method a receiver answers a name with."""

import re
from collections.abc import Iterator

from snapindex.languages import values
from snapindex.languages.ruby import constants, tables
from snapindex.languages.ruby.constants import ancestry, listed
from snapindex.languages.rules import Context
from snapindex.languages.tests import is_test
from snapindex.languages.values import (
    NULL,
    UNKNOWN,
    Function,
    Instance,
    Outside,
    Text,
    Tuple,
    TypeOf,
    Unit,
    Value,
    built_in,
    type_in,
    without_this,
)

# What every object, class or script can call.
_KERNEL = frozenset(
    """
    Array Float Hash Integer Rational String __dir__ __method__ __send__ abort alias_method ancestors at_exit
    attr_reader autoload binding block_given? caller catch class class_eval clone const_defined? const_get const_set
    define_method dup eql? equal? eval exit extend fail format freeze frozen? gets hash include inspect instance_eval
    instance_exec instance_of? instance_variable_defined? instance_variable_get instance_variable_set is_a? kind_of?
    lambda load loop method nil? object_id p pp print printf private_class_method private_constant proc public_send
    puts raise rand require require_relative respond_to? send singleton_class sleep sprintf system tap then throw
    to_enum enum_for to_s warn
    """.split()  # noqa: SIM905
)

# What every object answers, and the words of Minitest, RSpec and Shoulda.
_UNIVERSAL = frozenset({"nil?", "is_a?", "kind_of?", "instance_of?", "respond_to?", "freeze", "frozen?", "tap"})
_TEST_WORD = re.compile(
    r"(assert|refute)(_\w+)?|describe|context|should|setup|teardown|before|after|expect|allow|receive|double"
    r"|is_expected|eq|be|match|raise_error"
)

OWN = "ruby-method:"  # The prefix of the scope key for such a name, where a class in the repo defines it too.

_MIXINS = (tables.INCLUDE, tables.PREPEND)

Step = tuple[Value, str]  # A class or module, and the prefix of the methods that it gives.


def _unwrapped(receiver: Value) -> tuple[Value, bool]:
    """A receiver's instance, and whether the receiver is that instance's class."""
    if type(receiver) is TypeOf:
        return without_this(receiver.instance), True
    return without_this(receiver), False


def _steps(context: Context, unit: Unit, instance: Instance, is_class: bool) -> Iterator[Step]:
    chain = ancestry(context, TypeOf(instance))
    if not is_class:
        yield from ((each, tables.INSTANCE) for each in chain)
        return
    for each in chain:
        entity = type_in(each)
        if entity is None:
            yield each, tables.SINGLETON
        elif entity is instance.entity or not constants.is_module(entity):
            yield each, tables.SINGLETON
            yield each, tables.GRANTED
            for module in listed(context, entity, tables.EXTEND):
                yield from ((above, tables.INSTANCE) for above in ancestry(context, module))
        else:
            yield each, tables.GRANTED
            granted = constants.by_full_name(context, unit, f"{constants.full_name(context, entity)}::ClassMethods")
            yield from ((above, tables.INSTANCE) for above in (ancestry(context, granted) if granted else ()))


def _own(context: Context, step: Step, name: str) -> Value | None:
    owner, prefix = step
    entity = type_in(owner)
    found = (context.own_member(part, prefix + name) for part in (context.parts(entity) if entity else ()))
    return next(filter(None, found), None)


def variable(context: Context, unit: Unit, receiver: Value, name: str) -> Value:
    """An instance variable holds whatever the class or one above it assigns."""
    instance, is_class = _unwrapped(receiver)
    if type(instance) is not Instance:
        return UNKNOWN
    found = [each for step in _steps(context, unit, instance, is_class) if (each := _own(context, step, name))]
    return values.either([context.plain(each) for each in found]) if found else UNKNOWN


def is_well_known(name: str) -> bool:
    return name in _UNIVERSAL or bool(_TEST_WORD.fullmatch(name))


def method(context: Context, unit: Unit, receiver: Value, name: str, implicit: bool = False) -> Value:
    found = _answer(context, unit, receiver, name, implicit)
    if found is not UNKNOWN and (type(found) is not Outside or found.stage != values.OPAQUE):
        return found
    is_expected = name in _UNIVERSAL or (implicit and is_well_known(name) and is_test(unit.path))
    return built_in(name, values.METHOD) if is_expected and not context.is_provided(OWN + name) else found


def _sent_to(found: Value, receiver: Value) -> Value:
    """A method whose `self` is the receiver, which may be of a class below its own."""
    this = receiver.instance if type(receiver) is TypeOf else receiver
    return Function(found.entity, ((None, this),)) if type(found) is Function and not found.bindings else found


def _answer(context: Context, unit: Unit, receiver: Value, name: str, implicit: bool) -> Value:
    instance, is_class = _unwrapped(receiver)
    if type(instance) is Instance:
        if is_class and name == "new":
            return receiver
        steps = list(_steps(context, unit, instance, is_class))
        if found := next(filter(None, (_own(context, step, name) for step in steps)), None):
            return _sent_to(found, receiver)
        # A mixin's hook may give a class any method.
        is_certain = is_class and not implicit and not any(listed(context, instance.entity, how) for how in _MIXINS)
        return (implicit and _top_level(context, unit, name)) or _beyond(steps, name, is_certain)
    if receiver is NULL and implicit:
        return _top_level(context, unit, name) or _beyond([], name, is_certain=False)
    if type(receiver) is Outside and receiver.stage == values.NAMED:
        return receiver if name == "new" else context.member(receiver, name) or UNKNOWN
    if type(receiver) in (Text, Tuple):
        reopened = constants.by_full_name(context, unit, "String" if type(receiver) is Text else "Array")
        found = _own(context, (reopened, tables.INSTANCE), name) if reopened else None
        return found or built_in(name, values.METHOD)
    if type(receiver) is Function and name == "call":
        return receiver
    return (context.member(receiver, name) if type(receiver) is Outside else None) or UNKNOWN


def above(context: Context, unit: Unit, receiver: Value, name: str) -> Value:
    """What `super` runs."""
    instance, is_class = _unwrapped(receiver)
    if type(instance) is not Instance:
        return UNKNOWN
    steps = list(_steps(context, unit, instance, is_class))
    own = next((at for at, step in enumerate(steps) if type_in(step[0]) is instance.entity), 0)
    later = steps[own + 1 :]
    return next(filter(None, (_own(context, step, name) for step in later)), None) or _beyond(
        later, name, is_certain=True
    )


def _top_level(context: Context, unit: Unit, name: str) -> Value | None:
    """A method defined outside any class, or included there, in this file or one that it loads."""
    key = tables.INSTANCE + name
    files = constants.loaded(context, unit) if context.is_provided(constants.DEFINES + key) else ()
    found = [context.exported(each, key) for each in files]
    for module in constants.included_at_top(context, unit):
        found += [_own(context, (each, tables.INSTANCE), name) for each in ancestry(context, module)]
    return next(filter(None, found), None)


def _beyond(steps: list[Step], name: str, is_certain: bool) -> Value:
    """A method that no known class has. Unless `is_certain`, a subclass or an includer may yet define it."""
    if name in _KERNEL:
        return built_in(name, values.METHOD)
    outside = next((each for each, _ in steps if type(each) is Outside), None)
    if outside is None or any(each is UNKNOWN for each, _ in steps):
        return UNKNOWN
    return Outside(outside.module, f"{outside.trail}.{name}", values.METHOD if is_certain else values.OPAQUE)
