"""The frameworks of Java, Kotlin and Scala."""

from snapindex.languages.frameworks.records import Controllers, Environment, Orm
from snapindex.model.routes import ANY

FRAMEWORKS = (
    Controllers(
        name="spring",
        modules="org.springframework.web org.springframework.cloud.openfeign",
        marks=("Mapping", "@Controller"),
        prefixes="RequestMapping",
        routes={
            **{f"{verb}Mapping": verb.upper() for verb in ("Get", "Post", "Put", "Patch", "Delete")},
            "RequestMapping": ANY,
        },
        clients="FeignClient",
    ),
    Orm(name="jpa", reader="data.jpa", modules="jakarta.persistence javax.persistence", marks=("@Entity",)),
    Environment(
        marks=("getenv", "sys.env"),
        functions="getenv getenv().get getenv().getOrDefault sys.env sys.env.get sys.env.getOrElse",
    ),
)
