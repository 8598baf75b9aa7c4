"""The frameworks of JavaScript and TypeScript."""

from snapindex.languages.frameworks.records import (
    VERBS,
    Client,
    Controllers,
    Environment,
    Framework,
    Migrations,
    Mount,
    Orm,
    Route,
    Routers,
    verb_methods,
)
from snapindex.model.routes import ANY

# A file that fills a router which it is given need not name the framework.
_ROUTE_MARKS = tuple(
    f".{verb}({quote}/" for verb in ("get", "post", "put", "patch", "delete", "all") for quote in "\"'`"
)
_ROUTES = {**verb_methods(), "all": Route()}

FRAMEWORKS = (
    Routers(
        name="express",
        modules="express express-promise-router",
        marks=("'express", '"express', "express()", "express.Router(", *_ROUTE_MARKS),
        makers="express Router",
        types="Express Application Router IRouter",
        holders="RequestHandler Handler",
        routes=_ROUTES,
        groups="route",
        mounts={"use": Mount()},
        parameters="app router",
    ),
    Routers(
        name="koa",
        modules="@koa/router koa-router",
        marks=("koa-router", "@koa/router", *_ROUTE_MARKS),
        makers="Router",
        types="Router",
        holders="Middleware",
        prefix_option="prefix",
        prefix_calls="prefix",
        routes={**_ROUTES, "del": Route("DELETE")},
        mounts={"use": Mount()},
    ),
    Routers(
        name="hono",
        modules="hono @hono/zod-openapi",
        marks=("'hono", '"hono', "@hono/", *_ROUTE_MARKS),
        makers="Hono OpenAPIHono createApp",
        types="Hono OpenAPIHono",
        routes={**_ROUTES, "on": Route(path_at=1, verbs_at=0), "openapi": Route(handler_at=1, verbs_option="method")},
        groups="basePath",
        mounts={"route": Mount()},
    ),
    Routers(
        name="fastify",
        reader="routes.fastify",
        modules="fastify @fastify",
        marks=("fastify", ".route({", ".register(", *_ROUTE_MARKS),
        makers="fastify Fastify",
        types="FastifyInstance FastifyPluginAsync(0) FastifyPluginCallback(0) FastifyPluginAsyncTypebox(0)",
        holders="RouteHandler RouteHandlerMethod RouteOptions",
        routes={**_ROUTES, "route": Route(verbs_option="method")},
        mounts={"register": Mount("prefix")},
        parameters="fastify",
        plugins=True,
    ),
    Controllers(
        name="nestjs",
        reader="routes.nest",
        modules="@nestjs",
        marks=("@Controller(",),
        prefixes="Controller",
        routes={**{verb.capitalize(): verb for verb in VERBS}, "All": ANY, "Sse": "GET"},
        calls="setGlobalPrefix enableVersioning",
    ),
    Framework(name="next", reader="routes.nextjs", paths=r"(^|/)(app/(.*/)?route\.[jt]sx?$|pages/api/)"),
    Client(
        name="fetch",
        modules="node-fetch cross-fetch isomorphic-fetch undici",
        marks=("fetch(",),
        holders="RequestInit",
        functions="fetch",
    ),
    Client(
        name="axios",
        modules="axios",
        marks=("axios", ".defaults.baseURL"),
        calls="axios postForm putForm patchForm",
        makers="create",
        types="AxiosInstance",
        holders="AxiosRequestConfig CreateAxiosDefaults",
        base_option="baseURL",
    ),
    Orm(
        name="prisma",
        reader="data.prisma",
        modules="@prisma/client",
        marks=("risma", "Many(", ".findUnique", ".findFirst", "$transaction", "where:", "data:"),
        reads_given="findMany findUnique findUniqueOrThrow findFirst findFirstOrThrow count aggregate groupBy",
        writes_given="create createMany createManyAndReturn update updateMany updateManyAndReturn upsert delete "
        "deleteMany",
    ),
    Orm(
        name="typeorm",
        reader="data.typeorm",
        modules="typeorm",
        marks=("@Entity(", "Repository"),
        calls="EntitySchema",
        reads="find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findAndCountBy findByIds count "
        "countBy exists existsBy getOne getOneOrFail getMany getManyAndCount getCount getRawOne getRawMany",
        writes="save insert update upsert delete softDelete remove softRemove restore increment decrement clear",
        passes="getRepository extend createQueryBuilder select addSelect where andWhere orWhere orderBy groupBy "
        "leftJoin innerJoin leftJoinAndSelect innerJoinAndSelect limit offset skip take getTreeRepository",
        reads_given="find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findAndCountBy count "
        "countBy exists existsBy from createQueryBuilder leftJoin innerJoin leftJoinAndSelect innerJoinAndSelect",
        writes_given="save insert update upsert delete softDelete remove softRemove restore increment decrement into",
        trusts_unknown=True,
    ),
    Orm(
        name="drizzle",
        reader="data.drizzle",
        modules="drizzle-orm",
        marks=(".query.", ".insert(", ".from(", "Table("),
        reads="findMany findFirst",
        reads_given="from leftJoin rightJoin innerJoin fullJoin crossJoin $count",
        writes_given="insert update delete",
        trusts_unknown=True,
    ),
    Migrations(
        name="knex",
        marks=(".schema",),
        receiver="schema",
        creates="createTable createTableIfNotExists",
        alters="alterTable dropTable dropTableIfExists",
        renames="renameTable",
    ),
    Orm(
        name="payload",
        reader="data.payload",
        modules="payload",
        marks=("collection:", "CollectionConfig"),
        paths=r"(^|/)collections/",
        calls="buildConfig",
        types="CollectionConfig",
        reads_given="find findByID count findVersions",
        writes_given="create update delete",
    ),
    Environment(
        marks=(".env",),
        modules="process node:process",
        functions="Deno.env.get",
        objects="process.env import.meta.env Bun.env",
    ),
)
