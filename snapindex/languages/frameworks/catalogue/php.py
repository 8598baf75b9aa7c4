"""PHP's frameworks."""

from snapindex.languages.frameworks.records import Environment, Framework, Migrations, Orm

FRAMEWORKS = (
    Framework(
        name="laravel",
        reader="routes.laravel",
        in_tests=False,
        marks=("Route::",),
        calls="get post put patch delete options any match view group resource apiResource resources apiResources "
        "only except",
    ),
    Orm(
        name="eloquent",
        reader="data.eloquent",
        modules="Illuminate",
        marks=("DB::",),
        calls="join leftJoin rightJoin crossJoin",
        reads="all get find findOrFail findMany first firstOrFail firstWhere sole count exists pluck value sum "
        "paginate simplePaginate cursorPaginate cursor chunk refresh firstOrCreate firstOrNew updateOrCreate",
        writes="create forceCreate save update delete destroy forceDelete restore insert insertGetId upsert increment "
        "decrement truncate firstOrCreate updateOrCreate updateOrInsert",
        passes="query where orWhere whereIn whereNotIn whereNull whereNotNull whereHas whereBetween whereDate when "
        "with withCount withTrashed select orderBy orderByDesc groupBy latest oldest limit take skip "
        "join leftJoin rightJoin crossJoin fill",
    ),
    Migrations(
        name="laravel",
        marks=("Schema::",),
        receiver="Schema",
        creates="create",
        alters="table drop dropIfExists",
        renames="rename",
    ),
    Environment(marks=("env(", "$_ENV"), functions="getenv env", mappings="$_ENV"),
)
