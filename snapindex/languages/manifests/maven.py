"""pom.xml. Data: `modules` (folders), `dependencies` (each `group:artifact`), `pins`."""

from snapindex.languages.manifests import xml
from snapindex.languages.manifests.manifest import RUNTIME, Dependency, Manifest, expand, manifest_facts
from snapindex.model.facts import Facts

_PROPERTY = r"\$\{([\w.-]+)\}"


def extract(source: bytes, language: str) -> Facts:
    project = xml.parse(source)
    properties = {element.tag: element.text.strip() for element in project.find_all("properties/*")}
    for field in ("groupId", "artifactId", "version"):
        properties[f"project.parent.{field}"] = project.text_of(f"parent/{field}")
        properties[f"project.{field}"] = project.text_of(field) or project.text_of(f"parent/{field}")

    def read(element: xml.Element) -> Dependency:
        name = expand(f"{element.text_of('groupId')}:{element.text_of('artifactId')}", _PROPERTY, properties)
        version = expand(element.text_of("version"), _PROPERTY, properties)
        scope = element.text_of("scope")
        group = RUNTIME if scope in ("", "compile") else scope
        return Dependency(name if all(name.split(":")) else "", version, group, _line(element), inherits=not version)

    declared = project.find_all("dependencies/dependency") + project.find_all("profiles/*/dependencies/dependency")
    dependencies = [read(element) for element in declared]
    managed = map(read, project.find_all("dependencyManagement/dependencies/dependency"))
    data = {
        "modules": [element.text.strip() for element in project.find_all("modules/module")],
        "dependencies": [dependency.name for dependency in dependencies],
        "pins": {pin.name: [pin.name, pin.version] for pin in managed},
    }
    name = expand("${project.groupId}:${project.artifactId}", _PROPERTY, properties)
    version = expand("${project.version}", _PROPERTY, properties)
    published = name if project.text_of("artifactId") else ""
    return manifest_facts(language, Manifest("maven", published, version, _line(project), dependencies, data))


def _line(element: xml.Element) -> int:
    return next((child.line for child in element.find_all("artifactId")), element.line)
