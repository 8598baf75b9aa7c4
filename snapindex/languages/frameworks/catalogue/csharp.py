"""The frameworks of C#. A `using` does not say which names it brings, so any name from outside may be theirs."""

from snapindex.languages.frameworks.records import (
    ANY_MODULE,
    VERBS,
    Controllers,
    Environment,
    Mount,
    Route,
    Routers,
    verb_methods,
)
from snapindex.model.routes import ANY

FRAMEWORKS = (
    Controllers(
        name="asp.net",
        modules=ANY_MODULE,
        prefixes="Route RoutePrefix",
        routes={**{f"Http{verb.capitalize()}": verb for verb in VERBS}, "Route": ANY, "AcceptVerbs": ANY},
        verb_lists="AcceptVerbs",
        tokens=True,
    ),
    Routers(
        name="asp.net minimal",
        modules=ANY_MODULE,
        marks=("WebApplication", ".MapGet(", ".MapGroup("),
        makers="WebApplication.CreateBuilder WebApplication.CreateSlimBuilder WebApplication.Create",
        types="WebApplication IEndpointRouteBuilder RouteGroupBuilder IApplicationBuilder",
        routes={**verb_methods("MapGet"), "MapMethods": Route(verbs_at=1)},
        groups="MapGroup",
        mounts={"UseEndpoints": Mount()},
        plugins=True,
    ),
    Environment(
        marks=("EnvironmentVariable",),
        functions="Environment.GetEnvironmentVariable",
        writers="Environment.SetEnvironmentVariable",
    ),
)
