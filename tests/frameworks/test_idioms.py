"""Less direct ways to spell a route or a request."""

from tests.frameworks.system import requests, routes

SHOP = """
const app = require("express")();
app.get("/rugs", h).post("/rugs", h).get("/rugs/:id", h).put("/rugs/:id", h);
"""


def test_a_controller_has_the_routes_of_its_bases_and_they_have_none(make_repo):
    nest = """
import { Controller, Get } from "@nestjs/common";
abstract class Listing { @Get() all() {} }
@Controller("desks") class Desks extends Listing {}
"""
    spring = """
import org.springframework.web.bind.annotation.*;
interface Api { @GetMapping("/sofas") void all(); }
@RestController @RequestMapping("/v1") class Sofas implements Api { public void all() {} }
"""

    assert routes(make_repo({"a.ts": nest, "Sofas.java": spring})) == {
        "GET /desks -> Listing.all",
        "GET /v1/sofas -> Sofas.all",
    }


def test_a_path_follows_a_name_or_stands_in_an_object(make_repo):
    server = """
import Router from "@koa/router";
import { OpenAPIHono, createRoute } from "@hono/zod-openapi";
const PATHS = Object.freeze({ lamps: "/lamps" });
function show() {}
new Router().get("rug", "/rugs/:id", show).get(PATHS.lamps, show);
new OpenAPIHono().openapi(createRoute({ method: "put", path: "/beds/{id}" }), show);
"""

    assert routes(make_repo({"a.ts": server})) == {
        "GET /rugs/:id -> show",
        "GET /lamps -> show",
        "PUT /beds/{id} -> show",
    }


def test_actix_is_imported_whole(make_repo):
    main = """
use actix_web::*;
#[get("/rugs")]
async fn rugs() {}
fn main() { App::new().service(web::scope("/shop").service(rugs)); }
"""

    assert routes(make_repo({"src/main.rs": main})) == {"GET /shop/rugs -> rugs"}


def test_djangos_lists_and_routers_stay_under_what_includes_them(make_repo):
    urls = """
from django.urls import include, path
from lists import first, second
urlpatterns = [path("a/", include(first)), path("b/", include(second)), path("api/", include("api"))]
"""
    lists = """
from django.urls import path
from django.views.decorators.http import require_POST
def view(request): ...
first = [path("rugs", view)]
second = [path("beds", require_POST(view))]
"""
    api = """
from rest_framework import routers, viewsets
class Lamps(viewsets.ViewSet):
    def list(self, request): ...
router = routers.SimpleRouter()
router.register("lamps", Lamps)
urlpatterns = []
urlpatterns += router.urls
"""

    assert routes(make_repo({"urls.py": urls, "lists.py": lists, "api.py": api})) == {
        "ANY /a/rugs -> view",
        "POST /b/beds -> view",
        "GET /api/lamps/ -> Lamps.list",
    }


def test_a_url_and_its_options_are_put_together(make_repo):
    client = """
import axios from "axios";
const posting: RequestInit = { method: "POST" };
const rugAt = (path: string) => `/rugs${path}`;
function spread(body) { fetch("/rugs", { ...posting, body }); }
function joined(id) { fetch(["/rugs", id].join("/")); }
function parsed(base) { fetch(new URL("/rugs", base).toString()); }
function built(id) { fetch(rugAt(`/${id}`)); }
function body(id) { axios.put(`/rugs/${id}`, { url: "/rugs" }); }
"""
    script = "from requests import post\ndef named(): post('http://shop/rugs')\n"

    assert requests(make_repo({"server.js": SHOP, "client.ts": client, "a.py": script})) == {
        "spread -> POST /rugs",
        "joined -> GET /rugs/:id",
        "parsed -> GET /rugs",
        "built -> GET /rugs/:id",
        "body -> PUT /rugs/:id",
        "named -> POST /rugs",
    }
