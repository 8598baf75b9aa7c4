"""A .NET project, or the properties that projects share.

Data: `root_namespace`, `projects` (paths of the referenced ones), `usings` (global namespaces), `pins`.
"""

from snapindex.languages.manifests import xml
from snapindex.languages.manifests.manifest import DEVELOPMENT, RUNTIME, Dependency, Manifest, expand, manifest_facts
from snapindex.model.facts import Facts

_PROPERTY = r"\$\(([\w.-]+)\)"


def extract(source: bytes, language: str) -> Facts:
    project = xml.parse(source)
    properties = {element.tag: element.text.strip() for element in project.find_all("PropertyGroup/*")}

    def items(tag: str) -> list[xml.Element]:
        found = project.find_all(f"ItemGroup/{tag}") + project.find_all(f"Choose/*/ItemGroup/{tag}")
        return [item for item in found if item.attributes.get("Include")]

    def setting(item: xml.Element, name: str) -> str:
        written = item.attributes.get(name) or item.attributes.get(name.lower()) or item.text_of(name)
        return expand(written, _PROPERTY, properties)

    def read(item: xml.Element) -> Dependency:
        version = setting(item, "Version") or setting(item, "VersionOverride")
        group = DEVELOPMENT if setting(item, "PrivateAssets").lower() == "all" else RUNTIME
        return Dependency(setting(item, "Include"), version, group, item.line, inherits=not version)

    naming = (project.find_all("PropertyGroup/PackageId") or project.find_all("PropertyGroup/AssemblyName"))[:1]
    name = expand(naming[0].text.strip(), _PROPERTY, properties) if naming else ""
    data = {
        "root_namespace": properties.get("RootNamespace", ""),
        "projects": [setting(item, "Include").replace("\\", "/") for item in items("ProjectReference")],
        "usings": [setting(item, "Include") for item in items("Using") if len(item.attributes) == 1],
        "pins": {pin.name: [pin.name, pin.version] for pin in map(read, items("PackageVersion"))},
    }
    version = expand(properties.get("Version") or properties.get("VersionPrefix", ""), _PROPERTY, properties)
    dependencies = map(read, items("PackageReference") + items("GlobalPackageReference"))
    line = naming[0].line if naming else project.line
    return manifest_facts(language, Manifest("nuget", "" if "$(" in name else name, version, line, dependencies, data))
