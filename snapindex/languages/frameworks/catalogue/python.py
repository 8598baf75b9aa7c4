"""Python's frameworks."""

from snapindex.languages.frameworks.records import (
    Client,
    Environment,
    Framework,
    Migrations,
    Mount,
    Orm,
    Route,
    Routers,
    verb_methods,
)

FRAMEWORKS = (
    Routers(
        name="flask",
        reader="routes.flask",
        modules="flask quart flask_restful flask_restx flask_restplus flask_smorest",
        calls="init_app",
        marks=("flask", "Flask(", ".route(", "@app."),
        makers="Flask Quart Blueprint Api Namespace",
        types="Flask Quart Blueprint Api Namespace",
        prefix_option="url_prefix",
        routes={
            **verb_methods(),
            "route": Route("GET", verbs_option="methods"),
            "add_url_rule": Route("GET", handler_at=2, verbs_option="methods", handler_option="view_func"),
            "add_resource": Route("GET", path_at=1, handler_at=0, handler_option="resource"),
        },
        mounts={
            "register_blueprint": Mount("url_prefix", replaces=True),
            "add_namespace": Mount("path", replaces=True, prefix_at=1),
        },
        parameters="app application blueprint",
        chains=False,
        keeps_slash=True,
    ),
    Routers(
        name="fastapi",
        modules="fastapi",
        marks=("fastapi", "@app.", "@router."),
        makers="FastAPI APIRouter",
        types="FastAPI APIRouter",
        prefix_option="prefix",
        routes={
            **verb_methods(),
            "websocket": Route("GET"),
            "api_route": Route("GET", verbs_option="methods"),
            "add_api_route": Route("GET", handler_at=1, verbs_option="methods", handler_option="endpoint"),
        },
        mounts={"include_router": Mount("prefix"), "mount": Mount()},
        parameters="app application router",
        chains=False,
        keeps_slash=True,
    ),
    Framework(
        name="django",
        reader="routes.django",
        in_tests=False,
        modules="django.urls django.conf.urls rest_framework.routers",
        marks=("urlpatterns",),
        calls="path re_path url register as_view",
    ),
    Client(name="requests", modules="requests", makers="Session session", types="Session"),
    Client(
        name="httpx",
        modules="httpx fastapi.testclient starlette.testclient",
        calls="stream",
        makers="Client AsyncClient TestClient",
        types="Client AsyncClient TestClient",
        base_option="base_url",
    ),
    Orm(
        name="sqlalchemy",
        reader="data.sqlalchemy",
        modules="sqlalchemy flask_sqlalchemy sqlmodel",
        marks=("session.", "db.", "__tablename__"),
        calls="Table",
        reads="get get_or_404 filter filter_by all first first_or_404 one one_or_none count paginate order_by select",
        writes="insert update delete",
        passes="query __table__ where options limit offset scalars scalar scalar_one scalar_one_or_none unique "
        "exec execute model_validate aliased alias",
        reads_given="query select select_from join outerjoin get get_one get_or_404",
        writes_given="add add_all merge insert update delete bulk_save_objects bulk_insert_mappings",
        trusts_unknown=True,
    ),
    Migrations(
        name="alembic",
        modules="alembic",
        receiver="op",
        creates="create_table",
        alters="add_column drop_column alter_column drop_table batch_alter_table",
        renames="rename_table",
        schema_option="schema",
    ),
    Orm(
        name="django",
        reader="data.django",
        modules="django.db django.contrib django.shortcuts",
        calls="CreateModel",
        reads="all get aget filter exclude first last latest earliest count exists values values_list aggregate "
        "annotate order_by select_related prefetch_related select_for_update in_bulk only defer distinct raw "
        "refresh_from_db get_or_create update_or_create afirst alast acount aexists aaggregate iterator aiterator "
        "aget_or_create aupdate_or_create",
        writes="save asave create acreate update aupdate delete adelete bulk_create bulk_update get_or_create "
        "update_or_create create_user create_superuser abulk_create abulk_update aget_or_create aupdate_or_create",
        passes="objects using",
        reads_given="get_object_or_404 get_list_or_404",
    ),
    Framework(name="setuptools", reader="setup_script", paths=r"(^|/)setup\.py$", calls="setup"),
    Environment(
        modules="os",
        functions="os.getenv os.environ.get os.environ.pop os.environ.copy().get",
        writers="os.putenv os.environ.setdefault",
        mappings="os.environ",
    ),
)
