from tests.frameworks.system import routes


def test_express_follows_routers_through_modules_factories_tables_and_parameters(make_repo):
    repo = make_repo(
        {
            "app.js": """
const app = require("express")();
const auth = require("passport");
const { makeBins } = require("./bins");
app.use("/cups", auth.check(), require("./cups"));
app.use(auth.session, makeBins());
[{ path: "/a", to: require("./cups") }, { path: "/b", to: makeBins() }].forEach((row) => app.use(row.path, row.to));
require("./legacy")(app);
""",
            "cups.js": """
const wrap = require("express-async-handler");
const router = require("express").Router();
function list() {}
function add() {}
router.route("/").get(list).post(wrap(add));
module.exports = router;
""",
            "bins.js": """
const express = require("express");
exports.makeBins = function () {
  const router = express.Router();
  router.delete(["/bins", "/trash"], (request, response) => { request.get("/header", router); });
  return router;
};
""",
            "legacy.js": "module.exports = function (server) { server.all('/old', (q, r) => {}); };\n",
            "cache.js": "module.exports = function (store) { store.get('/key', (error, value) => {}); };\n",
        }
    )

    assert {each.partition(" -> ")[0] for each in routes(repo)} == {
        *("GET /cups", "POST /cups", "GET /a", "POST /a", "ANY /old"),
        *("DELETE /bins", "DELETE /trash", "DELETE /b/bins", "DELETE /b/trash"),
    }
    assert {"GET /cups -> list", "POST /cups -> add", "ANY /old -> default.ALL /old"} <= routes(repo)


def test_a_declared_type_hides_no_router(make_repo):
    repo = make_repo(
        {
            "users.ts": """
import { Router } from "express";
export class Users {
  router: Router = Router();
  constructor() { this.router.get("/:id", this.one.bind(this)); }
  one() {}
}
export function extras(router: Router, other: Router) { router.put("/x", extras); other.put("/y", extras); }
""",
            "app.ts": """
import express, { Express, Router } from "express";
import { Users, extras } from "./users";
const app: Express = express();
const inner: Router = Router();
app.use("/users", new Users().router).use("/inner", inner);
extras(inner, app);
""",
        }
    )

    assert routes(repo) == {"GET /users/:id -> Users.one", "PUT /inner/x -> extras", "PUT /y -> extras"}


def test_koa_routers_have_prefixes_of_their_own(make_repo):
    source = """
import Router from "@koa/router";
function show() {}
const pets = new Router({ prefix: "/pets" });
const api = new Router();
api.prefix("/api");
pets.get("/:id", show);
api.use("/v2", pets.routes(), pets.allowedMethods());
"""

    assert routes(make_repo({"app.js": source})) == {"GET /api/v2/pets/:id -> show"}


def test_fastify_plugins_nest_however_they_are_written(make_repo):
    repo = make_repo(
        {
            "server.ts": """
import fastify from "fastify";
import { typed } from "./typed";
const server = fastify();
server.register(async (api) => {
  api.register(typed, { prefix: "/typed" });
  api.register(import("./wrapped"), { prefix: "/wrapped" });
}, { prefix: "/api" });
""",
            "typed.ts": """
import type { FastifyPluginAsync } from "fastify";
function save() {}
export const typed: FastifyPluginAsync = async (f) => {
  f.route({ method: ["PUT", "POST"], url: "/", handler: save });
};
""",
            "wrapped.ts": """
import { traced } from "tracing";
function show() {}
export default traced(async (f) => { f.get("/one", { schema: {}, handler: show }); });
""",
        }
    )

    assert routes(repo) == {"PUT /api/typed -> save", "POST /api/typed -> save", "GET /api/wrapped/one -> show"}


def test_hono_repeats_the_path_of_a_chain(make_repo):
    source = """
import { Hono } from "hono";
function read() {}
function write() {}
const app = new Hono<{ Bindings: {} }>();
app.route("/a", new Hono().get("/x", read).post(write));
app.route("/b", new Hono().on("PUT", "/y", write));
"""

    assert routes(make_repo({"app.ts": source})) == {"GET /a/x -> read", "POST /a/x -> write", "PUT /b/y -> write"}


def test_nest_takes_the_global_prefix_of_its_own_application(make_repo):
    controller = """
import { Controller, Get as Read } from "@nestjs/common";
@Controller({ path: "NAME" })
export class Things { @Read() all() {} }
"""
    repo = make_repo(
        {
            "one/src/main.ts": """
import { NestFactory } from "@nestjs/core";
async function start() { const app = await NestFactory.create(null); app.setGlobalPrefix("api"); }
""",
            "one/src/things.ts": controller.replace("NAME", "cats"),
            "two/src/things.ts": controller.replace("NAME", "dogs"),
            "two/src/other.ts": controller.replace("@nestjs/common", "./own"),
        }
    )

    assert routes(repo) == {"GET /api/cats -> Things.all", "GET /dogs -> Things.all"}


def test_next_needs_a_project_that_depends_on_it(make_repo):
    handler = "export default function handler() {}\n"
    repo = make_repo(
        {
            "web/package.json": '{"dependencies": {"next": "15"}}',
            "web/pages/api/users/index.ts": handler,
            "web/pages/api/users/[id].ts": handler,
            "web/app/auth/[...all]/route.ts": "function both() {}\nexport { both as GET, both as POST };\n",
            "web/app/_draft/route.ts": "export function GET() {}\n",
            "other/pages/api/x.ts": handler,
        }
    )

    assert routes(repo) == {
        "ANY /api/users -> handler",
        "ANY /api/users/[id] -> handler",
        "GET /auth/[...all] -> both",
        "POST /auth/[...all] -> both",
    }
