"""Tree-sitter grammars, each loaded when a file first needs it."""

import os
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType

import tree_sitter

from snapindex.languages.text import Unreadable

_PACK = "tree_sitter_language_pack"


@cache
def language(grammar: str) -> tree_sitter.Language:
    """Raises `Unreadable` where the grammar is not installed or does not fit this tree-sitter."""
    try:
        loaded = tree_sitter.Language(_binding(grammar).language())
        tree_sitter.Parser(loaded)  # Only a parser checks the version.
    except (ImportError, OSError, AttributeError, ValueError) as error:
        raise Unreadable(f"the {grammar} grammar cannot be loaded ({error}); reinstall snapindex") from error
    return loaded


def parse(grammar: str, source: bytes) -> tree_sitter.Tree:
    return tree_sitter.Parser(language(grammar)).parse(source)


def _binding(grammar: str) -> ModuleType:
    """The grammar's compiled module, found without importing the pack, whose own imports are slow."""
    if grammar == "csharp":  # The pack leaves it to a package of its own.
        return import_module("tree_sitter_c_sharp")
    pack = find_spec(_PACK)
    folders = [os.path.join(folder, "bindings") for folder in (pack and pack.submodule_search_locations) or ()]
    spec = PathFinder.find_spec(f"{_PACK}.bindings.{grammar}", folders)
    if spec is None or spec.loader is None:
        raise ImportError(f"{_PACK} has no such binding")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
