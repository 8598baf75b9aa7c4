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


def test_each_router_from_a_factory_or_a_subclass_is_its_own(make_repo):
    hono = """
import { Hono } from "hono";
const make = () => new Hono();
function show() {}
const app = make(), rugs = make(), beds = make();
rugs.get("/wool", show);
beds.get("/oak", show);
app.route("/rugs", rugs).route("/beds", beds);
"""
    fastapi = """
from fastapi import APIRouter
class Strict(APIRouter): ...
lamps, desks = Strict(prefix="/lamps"), Strict(prefix="/desks")
@lamps.get("/lit")
@desks.get("/tidy")
def show(): ...
"""

    assert routes(make_repo({"a.ts": hono, "a.py": fastapi})) == {
        f"GET {path} -> show" for path in ("/rugs/wool", "/beds/oak", "/lamps/lit", "/desks/tidy")
    }


def test_what_a_router_hands_out_is_no_router(make_repo):
    flask = "import flask\napp = flask.Flask(__name__)\napp.test_client().get('/rugs', data=1)\n"
    express = 'const app = require("express")();\napp.get("cache").get("/beds", done);\n'

    assert routes(make_repo({"a.py": flask, "a.js": express})) == set()


def test_a_wrapper_is_not_the_handler_of_what_it_wraps(make_repo):
    handlers = """
const guard = (inner) => (req) => inner(req);
const list = guard(async () => {});
module.exports = { guard, list };
"""
    server = """
const rugs = require("./rugs");
require("express")().get("/rugs", rugs.list).get("/beds", rugs.guard(() => {}));
"""

    assert routes(make_repo({"rugs.js": handlers, "server.js": server})) == {"GET /rugs -> list", "GET /beds"}


def test_flasks_resources_lie_under_their_api(make_repo):
    code = """
from flask import Blueprint
from flask_restx import Api, Namespace, Resource
api = Api(Blueprint("api", __name__, url_prefix="/v1"))
shop = Namespace("shop")
@shop.route("/rugs")
class Rugs(Resource):
    def post(self): ...
class Beds(Resource):
    def get(self): ...
api.add_namespace(shop, "/store")
api.add_resource(Beds, "/beds", "/cots")
"""

    assert routes(make_repo({"a.py": code})) == {
        "POST /v1/store/rugs -> Rugs.post",
        "GET /v1/beds -> Beds.get",
        "GET /v1/cots -> Beds.get",
    }


def test_fastify_loads_folders_and_gives_a_shared_plugin_no_prefix(make_repo):
    server = """
import autoload from "@fastify/autoload";
import shared from "fastify-plugin";
export function show() {}
export default async function (fastify) {
  fastify.register(autoload, { dir: join(import.meta.dirname, "routes"), options: { prefix: "/v1" } });
  fastify.register(shared(async (inner) => inner.get("/lamps", show)), { prefix: "/ignored" });
}
"""
    plugin = 'import { show } from "../../app.js";\nexport default async (fastify) => fastify.get("/:id", show);\n'
    main = 'import app from "./app.js";\nrequire("fastify")().register(app);\n'

    assert routes(make_repo({"main.js": main, "app.js": server, "routes/rugs/index.js": plugin})) == {
        "GET /v1/rugs/:id -> show",
        "GET /lamps -> show",
    }


def test_nests_versions_are_in_the_path_only_where_the_application_says_so(make_repo):
    controllers = """
import { Controller, Get } from "@nestjs/common";
@Controller({ path: "rugs", version: "2" }) class Rugs { @Get() all() {} }
@Controller("beds/") class Beds { @Get() all() {} }
"""
    main = """
import { NestFactory } from "@nestjs/core";
const app = await NestFactory.create(Shop);
app.setGlobalPrefix("api");
"""
    repo = make_repo({"src/shop.ts": controllers, "src/main.ts": main})
    assert routes(repo) == {"GET /api/rugs -> Rugs.all", "GET /api/beds -> Beds.all"}

    repo.commit({"src/main.ts": main + 'app.enableVersioning({ defaultVersion: "1" });'})
    assert routes(repo) == {"GET /api/v2/rugs -> Rugs.all", "GET /api/v1/beds -> Beds.all"}


def test_a_concern_of_rails_lies_wherever_it_is_used(make_repo):
    drawn = """
Rails.application.routes.draw do
  concern :rated do
    resources :stars, only: :index
  end
  resources :rugs, only: [], concerns: :rated
  namespace :shop do
    concerns :rated
  end
end
"""

    assert routes(make_repo({"config/routes.rb": drawn})) == {"GET /rugs/:rug_id/stars", "GET /shop/stars"}


def test_a_word_is_no_number(make_repo):
    code = """
import flask, requests
@flask.Flask(__name__).get("/rugs/<int:id>")
def rug(id): ...
def number(): requests.get("/rugs/7")
def word(): requests.get("/rugs/latest")
"""

    assert requests(make_repo({"a.py": code})) == {"number -> GET /rugs/<int:id>"}


def test_a_group_is_handed_on_by_a_file_that_names_no_framework(make_repo):
    shop = """
package main
import "github.com/labstack/echo/v4"
func server() *echo.Echo { return echo.New() }
func list(c echo.Context) error { return nil }
func fill(g *echo.Group) { g.GET("/rugs", list) }
"""
    main = 'package main\nfunc main() { fill(server().Group("/v1")) }\n'

    assert routes(make_repo({"shop.go": shop, "main.go": main})) == {"GET /v1/rugs -> list"}


def test_a_session_is_given_or_else_made(make_repo):
    client = """
from requests import Session
class Shop:
    def __init__(self, given: "Session | None" = None): self.session = given or Session()
    def add(self): self.session.post("http://shop/rugs")
"""

    assert requests(make_repo({"server.js": SHOP, "a.py": client})) == {"Shop.add -> POST /rugs"}


def test_a_router_is_mounted_under_each_prefix_of_a_loop(make_repo):
    server = """
const express = require("express");
const shop = express.Router().get("/rugs", show);
for (const version of ["/v1", "/v2"]) express().use(version, shop);
"""

    assert routes(make_repo({"a.js": server})) == {"GET /v1/rugs", "GET /v2/rugs"}
