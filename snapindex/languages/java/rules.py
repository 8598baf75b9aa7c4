"""Java's packages, which Kotlin and Scala share."""

from snapindex.languages.packages.rules import PackageRules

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


RULES = JavaRules()
