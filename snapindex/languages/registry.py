"""Every language, as a record. Its modules load only when a file needs them."""

import re
from fnmatch import translate
from functools import cache
from typing import NamedTuple

TEXT = "text"


class Language(NamedTuple):
    name: str
    # A module under `snapindex.languages` with `extract(source: bytes, language: str) -> Facts`.
    reader: str
    # A module there with `RULES`, an instance of `languages.rules.Rules`.
    rules: str = ""
    grammar: str = ""
    extensions: str = ""
    filenames: str = ""  # Globs for a file's name, which win over its extension.
    interpreters: str = ""  # For a script with no extension.


def _code(name: str, package: str, extensions: str, grammar: str = "", names: str = "", runs: str = "") -> Language:
    return Language(name, f"{package}.extract", f"{package}.rules", grammar or name, extensions, names, runs)


def _document(name: str, module: str, extensions: str, grammar: str = "") -> Language:
    return Language(name, f"documents.{module}", "documents.rules", grammar, extensions)


def _manifest(name: str, module: str, filenames: str) -> Language:
    return Language(name, f"manifests.{module}", "manifests.rules", filenames=filenames)


LANGUAGES = {
    language.name: language
    for language in (
        _code("python", "python", ".py .pyi .pyw", runs="python pypy uv"),
        _code("javascript", "javascript", ".js .mjs .cjs .jsx", "tsx", runs="node nodejs bun"),
        _code("typescript", "javascript", ".ts .mts .cts", runs="deno ts-node tsx"),
        _code("tsx", "javascript", ".tsx"),
        _code("vue", "javascript", ".vue", "typescript"),
        _code("svelte", "javascript", ".svelte", "typescript"),
        #
        _code("go", "go", ".go"),
        _code("rust", "rust", ".rs"),
        #
        _code("java", "java", ".java"),
        _code("kotlin", "kotlin", ".kt .kts"),
        _code("scala", "scala", ".scala .sc"),
        _code("csharp", "csharp", ".cs"),
        #
        _code("c", "c", ".c"),
        _code("cpp", "c", ".cc .cpp .cxx .hh .hpp .hxx .ipp .inl"),
        _code("objc", "c", ".m .mm"),
        _code("header", "c", ".h", "cpp"),
        _code("swift", "swift", ".swift"),
        _code("dart", "dart", ".dart"),
        #
        _code("php", "php", ".php", runs="php"),
        _code("ruby", "ruby", ".rb .rake .ru", names="Rakefile", runs="ruby"),
        _code("elixir", "elixir", ".ex .exs", runs="elixir"),
        _code("lua", "lua", ".lua", runs="lua luajit"),
        _code("r", "r", ".r", runs="Rscript"),
        _code("shell", "shell", ".sh .bash .zsh", "bash", runs="sh bash zsh dash ksh"),
        _code("hcl", "hcl", ".tf .hcl"),
        #
        Language("sql", "schemas.sql", "schemas.rules", extensions=".sql"),
        Language("prisma", "schemas.prisma", "schemas.rules", extensions=".prisma"),
        Language("graphql", "schemas.graphql", "schemas.rules", "graphql", ".graphql .gql .graphqls"),
        Language("dotenv", "schemas.dotenv", "schemas.rules", filenames=".env .env.* .env-* .envrc .flaskenv *.env"),
        #
        _document("markdown", "markdown", ".md .markdown .mdx"),
        _document("rst", "rst", ".rst"),
        _document("html", "html", ".html .htm"),
        _document("yaml", "yaml", ".yaml .yml"),
        _document("json", "json", ".json .jsonc .json5", "json"),
        _document("toml", "toml", ".toml", "toml"),
        _document("csv", "csv", ".csv .tsv .psv"),
        _document("pdf", "pdf", ".pdf"),
        _manifest("package.json", "npm", "package.json"),
        _manifest("pyproject", "pyproject", "pyproject.toml Pipfile"),
        _manifest("requirements", "requirements", "requirements*.txt requirements*.in *[-_]requirements.txt"),
        _manifest("setup.cfg", "setup_cfg", "setup.cfg"),
        _manifest("go.mod", "go", "go.mod go.work"),
        _manifest("cargo", "cargo", "Cargo.toml"),
        _manifest("maven", "maven", "pom.xml"),
        _manifest("gradle", "gradle", "build.gradle build.gradle.kts settings.gradle settings.gradle.kts"),
        _manifest("gradle-catalog", "gradle_catalog", "libs.versions.toml"),
        _manifest("gemfile", "gem", "Gemfile *.gemspec"),
        _manifest("composer", "composer", "composer.json"),
        _manifest("csproj", "nuget", "*.csproj *.fsproj *.vbproj Directory.Packages.props Directory.Build.props"),
        _manifest("pubspec", "pub", "pubspec.yaml"),
        Language("r-description", "r.description", "r.rules", filenames="DESCRIPTION"),
        Language(TEXT, ""),
    )
}
_BY_EXTENSION = {ext: language.name for language in LANGUAGES.values() for ext in language.extensions.split()}


@cache
def _filenames() -> tuple[re.Pattern[str], list[str]]:
    named = [language for language in LANGUAGES.values() if language.filenames]
    groups = ("|".join(map(translate, language.filenames.split())) for language in named)
    return re.compile("|".join(f"(?P<n{n}>{group})" for n, group in enumerate(groups))), [each.name for each in named]


def language_of(path: str, extensions: dict[str, str]) -> str | None:
    """The language that a path implies, given the repo's own extensions. None: ask `script_language`."""
    name = path.rpartition("/")[2]
    stem, dot, extension = name.rpartition(".")
    extension = dot + extension.lower()
    if extension in extensions:
        return extensions[extension]
    if extension in (".txt", ".in") and f"/{path}".endswith(f"/requirements/{name}"):
        return "requirements"
    pattern, names = _filenames()
    if (match := pattern.match(name)) and match.lastgroup:
        return names[int(match.lastgroup[1:])]
    return _BY_EXTENSION.get(extension, TEXT) if stem or dot else None


def script_language(content: bytes) -> str:
    """The language of a file with no extension, by its first line."""
    first = content[:200].removeprefix(b"\xef\xbb\xbf").partition(b"\n")[0].decode(errors="replace")
    if first.startswith("#!"):
        for word in first[2:].split():
            program = word.rpartition("/")[2].rstrip("0123456789.")
            for language in LANGUAGES.values():
                if program in language.interpreters.split():
                    return language.name
    return TEXT
