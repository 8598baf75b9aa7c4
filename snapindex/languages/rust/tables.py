"""Rust keeps modules, macros and fields apart from other names. These marks do so within one table."""

MODULE = "::"  # After a module's name.
MACRO = "!"  # After a macro's name.
FIELD = "."  # Before a field's name.
PUBLIC = "+"  # Before any name, as a second entry which says that the first is not private.
GLOBS = "*"  # The name of all that a module imports with a star.

# The form of a `MODULE` expression is a purpose, then the index of the namespace that the path stands in.
VALUE = "v"
IMPORT = "i"  # Only the file matters.
IMPORT_ITEM = "n"  # Likewise, and the last step may be an item of the module that is meant.
DECLARATION = "d"  # `mod name;`, whose specifier lists the files that it may mean.
