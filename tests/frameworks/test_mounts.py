"""Prefixes and verbs that are set away from the route."""

from tests.frameworks.system import routes

NEST = {
    "src/shop.ts": """
import { Controller, Get, Module, Post } from "@nestjs/common";
@Controller({ path: "rugs", version: "1" }) export class Rugs { @Get(":id") one() {} }
@Controller("beds") export class Beds { @Get() all() {} }
@Controller("health") export class Health { @Get("live") live() {} @Post("live") reset() {} }
@Module({ controllers: [Rugs] }) export class RugModule {}
@Module({ controllers: [Beds] }) export class BedModule {}
""",
    "src/app.ts": """
import { Module } from "@nestjs/common";
import { RouterModule, Routes } from "@nestjs/core";
import { BedModule, RugModule } from "./shop";
const paths: Routes = [{ path: "shop", children: [BedModule, { path: "/floor", module: RugModule }] }];
@Module({ imports: [RouterModule.register(paths)] }) export class App {}
""",
    "src/main.ts": """
import { RequestMethod } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
const app = await NestFactory.create(null);
app.enableVersioning();
app.setGlobalPrefix("api", { exclude: ["beds", { path: "health/(.*)", method: RequestMethod.GET }] });
""",
}


def test_nest_puts_a_modules_path_after_its_prefix_and_spares_what_is_excluded(make_repo):
    assert routes(make_repo(NEST)) == {
        "GET /api/v1/shop/floor/rugs/:id -> Rugs.one",
        "GET /api/shop/beds -> Beds.all",
        "GET /health/live -> Health.live",
        "POST /api/health/live -> Health.reset",
    }


def test_koa_mount_takes_a_router_or_an_application(make_repo):
    server = """
import Koa from "koa";
import mount from "koa-mount";
import Router from "@koa/router";
function show() {}
const app = new Koa(), inner = new Koa();
inner.use(new Router().get("/beds", show).routes());
app.use(mount("/v1", new Router().get("/rugs", show).routes()));
app.use(mount("/shop", inner));
"""

    assert routes(make_repo({"server.js": server})) == {"GET /v1/rugs -> show", "GET /shop/beds -> show"}


def test_a_router_is_exported_where_it_is_made(make_repo):
    repo = make_repo(
        {
            "rugs.js": 'function show() {}\nmodule.exports = require("express").Router().get("/:id", show);\n',
            "app.js": 'const app = require("express")();\napp.use("/rugs", require("./rugs"));\n',
        }
    )

    assert routes(repo) == {"GET /rugs/:id -> show"}


def test_a_typed_plugin_is_imported_where_it_is_registered(make_repo):
    plugin = """
import { FastifyPluginAsync } from "fastify";
function show() {}
const rugs: FastifyPluginAsync = async (app) => { app.get("/:id", show); };
export default rugs;
"""
    server = 'import Fastify from "fastify";\nFastify().register(import("./rugs"), { prefix: "/rugs" });\n'

    assert routes(make_repo({"rugs.ts": plugin, "server.ts": server})) == {"GET /rugs/:id -> show"}


def test_an_attribute_lists_its_verbs(make_repo):
    code = """
[Route("shop")] class Shop : ControllerBase {
  [AcceptVerbs("GET", "PUT", Route = "rug")] public void Rug() {}
  [AcceptVerbs("POST")] [Route("bed")] public void Bed() {}
}
"""

    assert routes(make_repo({"Shop.cs": code})) == {
        "GET /shop/rug -> Shop.Rug",
        "PUT /shop/rug -> Shop.Rug",
        "POST /shop/bed -> Shop.Bed",
    }


def test_a_pattern_starts_with_the_constant_for_its_verb(make_repo):
    code = """package main
import "net/http"
func add() {}
func main() { http.HandleFunc(http.MethodPost+" /rugs", add) }
"""

    assert routes(make_repo({"main.go": code})) == {"POST /rugs -> add"}
