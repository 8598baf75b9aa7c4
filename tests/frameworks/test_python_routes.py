from tests.frameworks.system import routes


def test_flask_joins_nested_blueprints_and_a_given_prefix_replaces_their_own(make_repo):
    repo = make_repo(
        {
            "site/__init__.py": """
from flask import Flask
from . import shop, extra

def create_app():
    app = Flask(__name__)
    app.register_blueprint(shop.store, url_prefix="/market")
    extra.install(app)
    extra.warm({})
    return app
""",
            "site/shop.py": """
from flask import Blueprint as Part
from flask.views import MethodView

store: Part = Part("store", __name__, url_prefix="/store")
carts = Part("carts", __name__, url_prefix="/carts")
store.register_blueprint(carts)

@store.route("/")
@store.post("/again")
def front(): ...

class Cart(MethodView):
    def get(self): ...
    def delete(self): ...

carts.add_url_rule("/<int:id>", view_func=Cart.as_view("cart"))
""",
            "site/extra.py": """
def install(app):
    @app.get("/health")
    def health(): ...

def warm(cache):
    cache.get("/cold", install)
""",
            "tests/test_app.py": "import flask\napp = flask.Flask('t')\n@app.get('/only-here')\ndef only(): ...\n",
        }
    )

    assert routes(repo) == {
        "GET /market/ -> front",
        "POST /market/again -> front",
        "GET /market/carts/<int:id> -> Cart.get",
        "DELETE /market/carts/<int:id> -> Cart.delete",
        "GET /health -> install.health",
    }


def test_fastapi_keeps_local_routers_apart_and_marks_an_unknown_prefix(make_repo):
    repo = make_repo(
        {
            "config.py": "class Settings:\n    root: str = '/v1'\n\nsettings = Settings()\n",
            "main.py": """
import os
from fastapi import APIRouter, FastAPI
from config import settings

def ping(): ...
def pong(): ...

def build() -> FastAPI:
    app, first, second = FastAPI(), APIRouter(), APIRouter()
    first.add_api_route("/ping", ping, methods=["HEAD"])
    second.add_api_route("/pong", pong)
    app.include_router(first, prefix=f"{settings.root}/a")
    app.include_router(first, prefix="/old")
    app.include_router(second, prefix=os.environ["ROOT"])
    return app
""",
        }
    )

    assert routes(repo) == {"HEAD /v1/a/ping -> ping", "HEAD /old/ping -> ping", "GET /{?}/pong -> pong"}


def test_django_reads_inline_lists_classes_and_view_sets(make_repo):
    repo = make_repo(
        {
            "root/urls.py": """
from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
from zoo import views

keepers = [path("me/", login_required(views.me))]
urlpatterns = [path("keepers/", include((keepers, "keepers"))), path("admin/", admin.site.urls)]
urlpatterns += [re_path(r"^cages/$", views.Cages.as_view()), path("api/", include("zoo.urls"))]
""",
            "zoo/__init__.py": "",
            "zoo/urls.py": """
from rest_framework.routers import DefaultRouter
from .views import Animals

router = DefaultRouter()
router.register("animals", Animals)
urlpatterns = router.urls
""",
            "zoo/views.py": """
from django.views import View
from rest_framework import decorators, viewsets

def me(request): ...

class Cages(View):
    def post(self, request): ...

class Animals(viewsets.ReadOnlyModelViewSet):
    def list(self, request): ...
    @decorators.action(detail=True, methods=["post"])
    def feed(self, request, pk): ...
""",
        }
    )

    assert routes(repo) == {
        "ANY /keepers/me/ -> me",
        "POST /cages/ -> Cages.post",
        "GET /api/animals/ -> Animals.list",
        "GET /api/animals/<pk>/ -> Animals",
        "POST /api/animals/<pk>/feed/ -> Animals.feed",
    }


def test_a_class_of_the_repo_is_no_framework_whatever_its_name(make_repo):
    source = "class Flask:\n    def route(self, path): ...\n\napp = Flask()\n@app.route('/x')\ndef x(): ...\n"

    assert routes(make_repo({"flask_like.py": source})) == set()
