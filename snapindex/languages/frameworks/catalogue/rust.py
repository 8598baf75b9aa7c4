"""Rust's frameworks."""

from snapindex.languages.frameworks.records import Environment, Mount, Route, Routers, verb_methods
from snapindex.model.routes import ANY

FRAMEWORKS = (
    Routers(
        name="axum",
        reader="routes.rust",
        modules="axum",
        marks=("axum",),
        makers="Router.new Router.default",
        types="Router",
        routes={"route": Route()},
        mounts={"nest": Mount(), "merge": Mount()},
    ),
    Routers(
        name="actix",
        reader="routes.rust",
        modules="actix_web web",  # After `use actix_web::*`, its module `web` looks like a crate.
        marks=("actix_web",),
        makers="App.new scope resource",
        types="ServiceConfig Scope Resource HttpServiceFactory",
        prefix_calls="scope resource",
        routes={**verb_methods(), "route": Route(), "to": Route(ANY)},
        mounts={"service": Mount(), "configure": Mount()},
        plugins=True,
        keeps_slash=True,
    ),
    Environment(
        marks=("env",),
        functions="env.var env.var_os std.env env! option_env! dotenvy.var dotenv.var",
        writers="env.set_var",
    ),
)
