"""Gradle's build scripts, as far as they can be read without running them.

Data: `group`, `projects` (those it depends on, such as `:core`), `root` (the name that a settings script gives the top
project). The name is empty unless the script sets an artifact.
"""

import re
from collections.abc import Iterator

from snapindex.languages.manifests.manifest import RUNTIME, Dependency, Manifest, expand, manifest_facts
from snapindex.model.facts import Facts

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)|//[^\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL)
_ASSIGNMENT = re.compile(r"""^[ \t]*+(?:(?:def|val|var)[ \t]+|ext\.)?(\w+)[ \t]*+=?[ \t]*+["']([^"'\n]*)["']""", re.M)
_VARIABLE = r"\$\{?(\w+)\}?"
_DECLARATION = re.compile(
    r"""\b(?P<configuration>\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|[rR]untime|[pP]rocessor|Only)|(?:kapt|ksp)\w*|classpath)
    \b"?[\s(]++(?:(?:platform|enforcedPlatform|testFixtures)\s*\(\s*)?
    (?:(?P<coordinates>(?:["'][^"'\s:]+:[^"'\s]+["'](?:[ ]*,[ ]*)?)++)
      | kotlin\(\s*"(?P<kotlin>[\w-]+)"
      | (?P<alias>libs\.[\w.]+)
      | (?:group\s*[:=]\s*)?["'](?P<group>[^"'\n]+)["']\s*,\s*(?:name\s*[:=]\s*)?["'](?P<name>[^"'\n]+)["']
        (?:\s*,\s*(?:version\s*[:=]\s*)?["'](?P<version>[^"'\n]+)["'])?)""",
    re.VERBOSE,
)
_PROJECT = re.compile(r"""\bproject\(\s*(?:path\s*[:=]\s*)?["'](:[^"'\n]*)["']""")
_ROOT = re.compile(r"""\brootProject\.name\s*=\s*["']([\w.-]+)["']""")
_MAIN_CONFIGURATIONS = ("implementation", "api", "compile", "runtime", "runtimeOnly")


def extract(source: bytes, language: str) -> Facts:
    script = _STRING_OR_COMMENT.sub(lambda token: token[1] or "\n" * token[0].count("\n"), source.decode())
    variables = dict(reversed(_ASSIGNMENT.findall(script)))
    group, artifact, version = (
        expand(variables.get(name, ""), _VARIABLE, variables) for name in ("group", "artifactId", "version")
    )
    root = _ROOT.search(script)
    data = {"group": group, "projects": sorted(set(_PROJECT.findall(script))), "root": root[1] if root else ""}
    name = f"{group}:{artifact}" if group and artifact and "$" not in group + artifact else ""
    line = script.count("\n", 0, max(script.find("artifactId"), 0)) + 1
    return manifest_facts(language, Manifest("maven", name, version, line, _dependencies(script, variables), data))


def _dependencies(script: str, variables: dict[str, str]) -> Iterator[Dependency]:
    line, position = 1, 0
    for found in _DECLARATION.finditer(script):
        line += script.count("\n", position, found.end())
        position = found.end()
        group = _group(found["configuration"])
        if found["alias"]:
            yield Dependency(found["alias"].removesuffix(".get"), "", group, line, inherits=True)
            continue
        for written in _coordinates(found):
            expanded = expand(written, _VARIABLE, variables).partition("@")[0]
            publisher, artifact, version, *_ = [*expanded.split(":"), "", ""]
            if artifact and "$" not in publisher + artifact:
                yield Dependency(f"{publisher}:{artifact}", version, group, line)


def _coordinates(declaration: re.Match[str]) -> list[str]:
    if declaration["coordinates"]:
        return re.findall(r"""[^"'\s,][^"'\s]*""", declaration["coordinates"])
    if declaration["kotlin"]:
        return [f"org.jetbrains.kotlin:kotlin-{declaration['kotlin']}"]
    return [f"{declaration['group']}:{declaration['name']}:{declaration['version'] or ''}"]


def _group(configuration: str) -> str:
    if configuration in _MAIN_CONFIGURATIONS:
        return RUNTIME
    if configuration == "classpath":
        return "build"
    return "test" if "test" in configuration.lower() else configuration
