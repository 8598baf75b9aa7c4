"""Java's packages, which Kotlin and Scala share."""

from snapindex.languages.packages.rules import PackageRules
from snapindex.languages.rules import Context
from snapindex.languages.values import Declared, Entity, Function, Instance, This, TypeOf, Unit, Value
from snapindex.model.code import STATIC

JAVA_LANG = frozenset(
    """
    AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException AssertionError AutoCloseable
    Boolean Byte CharSequence Character Class ClassCastException ClassLoader ClassNotFoundException
    CloneNotSupportedException Cloneable Comparable Deprecated Double Error Exception Float FunctionalInterface
    IllegalAccessException IllegalArgumentException IllegalStateException IndexOutOfBoundsException Integer
    InterruptedException Long Math NoSuchFieldException NoSuchMethodException NullPointerException Number
    NumberFormatException Object OutOfMemoryError Override Process ProcessBuilder Record ReflectiveOperationException
    Runnable Runtime RuntimeException SafeVarargs SecurityException Short StackOverflowError StackTraceElement
    StringBuffer StringBuilder SuppressWarnings System Thread Throwable UnsupportedOperationException Void
    """.split()  # noqa: SIM905
)


class JavaRules(PackageRules):
    family = "jvm"
    manifests = ("maven", "gradle")
    prelude = ("java", "java/prelude.stub")
    roots = frozenset({"java", "javax", "jakarta", "kotlin", "kotlinx", "scala", "android", "org", "com", "io", "net"})
    universal = frozenset({"toString", "equals", "hashCode", "getClass", "clone", "wait", "notify", "notifyAll"})
    builtins = JAVA_LANG | universal
    item_members = ("iterator", "next")
    index_member = "get"
    string = "String"
    primitives = frozenset({"primitive", "Int", "Long", "Double", "Float", "Boolean", "Char"})

    def declared(self, context: Context, asker: str, name: str) -> Value | None:
        found = super().declared(context, asker, name)
        if found is None and context.is_provided(f"jvm:facade:{name}"):
            return self.package(context, asker, name.rpartition(".")[0], nests=False)
        return found

    def overrides(self, context: Context, method: Entity, inherited: Entity) -> bool:
        return not (method.definition.flags | inherited.definition.flags) & STATIC

    def missing(self, context: Context, unit: Unit, receiver: Value, name: str) -> Value | None:
        """What Kotlin's compiler and Lombok add: an object's `INSTANCE`, and a property's getter and setter."""
        if name in ("INSTANCE", "Companion") and type(receiver) is TypeOf:
            return receiver
        if name.startswith(("get", "set")) and type(receiver) in (Instance, This, TypeOf):
            found = context.member(receiver, name[3:4].lower() + name[4:])
            if type(found) is Declared and found.entity.unit.path and unit.language == "java":
                return Function(found.entity, found.bindings)
        return super().missing(context, unit, receiver, name)


RULES = JavaRules()
