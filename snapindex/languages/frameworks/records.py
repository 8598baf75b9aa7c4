"""What a framework's record may say. A field of type `Words` lists names with spaces between.

Every refresh imports this, so the classes go without the generated methods that nothing needs.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from snapindex.model.routes import ANY

Words = str
ANY_MODULE = "*"
DEEPEST = 8  # Variables, returned values and wrappers in a row.
VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
# The parameters that are followed through a function, in case it wraps an HTTP client.
URL_PARAMETERS = frozenset({"url", "uri", "path", "endpoint", "route", "resource", "input"})
VERB_PARAMETERS = frozenset({"method", "verb"})


@dataclass(kw_only=True, eq=False, repr=False)
class Framework:
    """Its reader runs on a file that uses one of its modules, holds one of its marks, or lies on one of its paths."""

    name: str
    reader: str  # A module in this package with `read(source, record)`.
    modules: Words = ""  # With their submodules.
    marks: tuple[str, ...] = ()
    paths: str = ""  # A regular expression.
    calls: Words = ""  # The callees whose arguments it reads.
    types: Words = ""  # A variable declared as one of these keeps the value that it is given.
    holders: Words = ""  # So does one declared as one of these, which say nothing else of it.
    in_tests: bool = True  # False for routes: what a test adds or mounts is no part of the application.

    def watched(self) -> list[str]:
        return self.calls.split()


class Route(NamedTuple):
    """A method that adds a route. Places count positional arguments."""

    verb: str = ANY
    path_at: int = 0
    handler_at: int = -1
    verbs_at: int | None = None  # An argument that overrides `verb`...
    verbs_option: str = ""  # ...or a named one.
    handler_option: str = "handler"


class Mount(NamedTuple):
    """A method that puts routers, or the functions that fill them, under a prefix."""

    prefix_option: str = ""  # Without one, the prefix is the first argument, where that is a string.
    replaces: bool = False  # It takes the place of the router's own.
    prefix_at: int | None = None  # Where that option stands when it is not named.


@dataclass(kw_only=True, eq=False, repr=False)
class Routers(Framework):
    """A framework in which routes are added to objects, which are mounted on each other.

    Its `types` are those of routers.
    """

    reader: str = "routes.routers"
    in_tests: bool = False
    makers: Words = ""  # The calls that make a router, by the ends of their dotted names.
    prefix_option: str = ""  # The named argument that gives a router a prefix of its own.
    prefix_calls: Words = ""  # Makers and methods whose first argument does so.
    routes: dict[str, Route] = field(default_factory=dict)
    groups: Words = ""  # Methods that return the router under the further prefix that they are given.
    mounts: dict[str, Mount] = field(default_factory=dict)
    parameters: Words = ""  # A router's usual names. A parameter so named is followed, to see whether it gets one.
    plugins: bool = False  # A function may be mounted, and is then given a router.
    chains: bool = True  # A router's methods return it.
    keeps_slash: bool = False  # `/` under the prefix `/a` is `/a/`.

    def watched(self) -> list[str]:
        return [
            *last_names(f"{self.calls} {self.makers} {self.prefix_calls} {self.groups}"),
            *self.routes,
            *self.mounts,
        ]


@dataclass(kw_only=True, eq=False, repr=False)
class Controllers(Framework):
    """A framework in which decorators on a class and its methods spell the routes."""

    reader: str = "routes.controllers"
    in_tests: bool = False
    prefixes: Words  # On the class.
    routes: dict[str, str]  # On a method, with their verbs.
    verb_lists: Words = ""  # Those among them whose arguments are verbs, not a path.
    clients: Words = ""  # On a class whose methods call the routes that they name.
    tokens: bool = False  # A path may hold `[controller]` and `[action]`, and with a leading slash takes no prefix.

    def watched(self) -> list[str]:
        return [*self.calls.split(), *self.routes]


@dataclass(kw_only=True, eq=False, repr=False)
class Client(Framework):
    """A library that sends HTTP requests."""

    reader: str = "routes.clients"
    functions: Words = ""  # Global functions that take a URL and options.
    makers: Words = ""  # The calls that make a client, perhaps with a base URL.
    base_option: str = ""

    def watched(self) -> list[str]:
        return [*f"{self.calls} {self.functions} request".split(), *map(str.lower, VERBS)]


@dataclass(kw_only=True, eq=False, repr=False)
class Orm(Framework):
    """A library whose models stand for tables. Its reader knows how they are named."""

    reads: Words = ""  # Methods of a model, of its rows or of a query on it.
    writes: Words = ""
    passes: Words = ""  # Members that lead on to the same table, and touch nothing themselves.
    reads_given: Words = ""  # Calls that take the model or its rows as an argument.
    writes_given: Words = ""
    trusts_unknown: bool = False  # Those calls count, as likely, on a receiver of which nothing is known.

    def watched(self) -> list[str]:
        return f"{self.calls} {self.reads_given} {self.writes_given}".split()


@dataclass(kw_only=True, eq=False, repr=False)
class Migrations(Framework):
    """Calls whose first argument names a table."""

    reader: str = "data.migrations"
    receiver: str = ""  # The last name of what they are called on.
    creates: Words = ""
    alters: Words = ""
    renames: Words = ""  # Their second argument is the new name.
    schema_option: str = ""

    def watched(self) -> list[str]:
        return f"{self.creates} {self.alters} {self.renames}".split()


@dataclass(kw_only=True, eq=False, repr=False)
class Environment(Framework):
    """How a language reads environment variables. Each name is the end of a dotted one."""

    name: str = "environment"
    reader: str = "data.environment"
    functions: Words = ""  # They take the variable's name.
    writers: Words = ""  # So do these, to set it.
    mappings: Words = ""  # They are subscripted with it.
    objects: Words = ""  # It is a member of these.

    def watched(self) -> list[str]:
        return self.calls.split() + last_names(f"{self.functions} {self.writers} {self.mappings} {self.objects}")


def last_names(dotted: Words) -> list[str]:
    return [name.rpartition(".")[2] for name in dotted.split()]


def verb_methods(spelling: str = "get", handler_at: int = -1) -> dict[str, Route]:
    """A method for each verb, spelled as the one for GET is: `get`, `GET`, `MapGet`."""
    spell = str.lower if spelling.islower() else str.upper if spelling.isupper() else str.capitalize
    return {spelling[:-3] + spell(verb): Route(verb, handler_at=handler_at) for verb in VERBS}
