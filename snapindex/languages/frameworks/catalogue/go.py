"""Go's frameworks."""

from snapindex.languages.frameworks.records import Environment, Mount, Route, Routers, verb_methods

FRAMEWORKS = (
    Routers(
        name="net/http",
        reader="routes.net_http",
        modules="net/http",
        marks=("ServeMux", ".HandleFunc(", ".Handle("),
        makers="NewServeMux",
        types="ServeMux Handler",
        routes={"HandleFunc": Route(), "Handle": Route()},
        keeps_slash=True,
    ),
    Routers(
        name="gin",
        modules="github.com/gin-gonic/gin",
        marks=('gin-gonic/gin"', '.Group("'),
        makers="New Default",
        types="Engine RouterGroup IRouter IRoutes",
        routes={
            **verb_methods("GET"),
            "Any": Route(),
            "Handle": Route(path_at=1, verbs_at=0),
            "Match": Route(path_at=1, verbs_at=0),
        },
        groups="Group",
        keeps_slash=True,
    ),
    Routers(
        name="echo",
        modules="github.com/labstack/echo",
        marks=("labstack/echo", '.Group("'),
        makers="New",
        types="Echo Group",
        routes={
            **verb_methods("GET", handler_at=1),
            "Any": Route(handler_at=1),
            "Add": Route(path_at=1, handler_at=2, verbs_at=0),
            "Match": Route(path_at=1, handler_at=2, verbs_at=0),
        },
        groups="Group",
        keeps_slash=True,
    ),
    Routers(
        name="chi",
        modules="github.com/go-chi/chi",
        marks=("go-chi/chi", '.Route("/'),
        makers="NewRouter NewMux",
        types="Router Mux",
        routes={
            **verb_methods("Get"),
            "Handle": Route(),
            "HandleFunc": Route(),
            "Method": Route(path_at=1, verbs_at=0),
            "MethodFunc": Route(path_at=1, verbs_at=0),
        },
        groups="Route",
        mounts={"Route": Mount(), "Group": Mount(), "Mount": Mount()},
        plugins=True,
    ),
    Environment(modules="os", functions="os.Getenv os.LookupEnv", writers="os.Setenv"),
)
