from tests.frameworks.system import routes

GO_MOD = {"go.mod": "module example.com/app\n"}
CARGO = {"Cargo.toml": '[package]\nname = "app"\n[dependencies]\naxum = "0.8"\nactix-web = "4"\n'}


def test_net_http_reads_verbs_in_patterns_and_strips_prefixes(make_repo):
    source = """package main
import "net/http"
type files struct{}
func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func item(w http.ResponseWriter, r *http.Request) {}
func logged(next http.Handler) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}) }
func main() {
    outer, inner := http.NewServeMux(), http.NewServeMux()
    inner.HandleFunc("GET /items/{id}", item)
    outer.Handle("/api/", logged(http.StripPrefix("/api", inner)))
    outer.Handle("/files/", files{})
    http.Handle("/plain", logged(http.HandlerFunc(item)))
}
"""

    assert routes(make_repo({**GO_MOD, "main.go": source})) == {
        "GET /api/items/{id} -> item",
        "ANY /files/ -> files.ServeHTTP",
        "ANY /plain -> item",
    }


def test_go_groups_are_passed_to_other_packages(make_repo):
    repo = make_repo(
        {
            **GO_MOD,
            "main.go": """package main
import (
    "example.com/app/users"
    "github.com/labstack/echo/v4"
)
func main() {
    e := echo.New()
    users.New().Register(e.Group("/open"), e.Group("/staff"))
}
""",
            "users/users.go": """package users
import "github.com/labstack/echo/v4"
type Handler struct{}
func New() *Handler { return &Handler{} }
func audit() {}
func (h *Handler) list(c echo.Context) error { return nil }
func (h *Handler) Register(open, staff *echo.Group) {
    open.GET("/users", h.list, audit)
    staff.Add("DELETE", "/users", h.list)
}
""",
        }
    )

    assert routes(repo) == {"GET /open/users -> Handler.list", "DELETE /staff/users -> Handler.list"}


def test_chi_nests_closures_and_mounts_what_a_function_returns(make_repo):
    source = """package main
import (
    "net/http"
    "github.com/go-chi/chi/v5"
)
func show(w http.ResponseWriter, r *http.Request) {}
func admin() http.Handler {
    r := chi.NewRouter()
    r.Method(http.MethodPut, "/flags", http.HandlerFunc(show))
    return r
}
func main() {
    r := chi.NewRouter()
    r.Route("/posts", func(r chi.Router) {
        r.Get("/", show)
        r.Group(func(r chi.Router) {
            r.Route("/{id}", func(r chi.Router) { r.With(nil).Delete("/", show) })
        })
    })
    r.Mount("/admin", admin())
}
"""

    assert routes(make_repo({**GO_MOD, "main.go": source})) == {
        "GET /posts -> show",
        "DELETE /posts/{id} -> show",
        "PUT /admin/flags -> show",
    }


def test_axum_nests_routers_from_other_modules(make_repo):
    repo = make_repo(
        {
            **CARGO,
            "src/main.rs": """
mod books;
use axum::{routing::get, Router};
async fn up() {}
fn main() {
    let app: Router = Router::new().nest("/books", books::router()).nest("/ops", Router::new().route("/up", get(up)));
}
""",
            "src/books.rs": """
use axum::{routing, Router};
async fn list() {}
async fn add() {}
pub fn router() -> Router<()> {
    Router::new().route("/", routing::get(list).post(add)).with_state(())
}
""",
        }
    )

    assert routes(repo) == {"GET /books -> list", "POST /books -> add", "GET /ops/up -> up"}


def test_actix_mounts_attributes_resources_and_configurations(make_repo):
    source = """
use actix_web::{get, web, App};
#[get("/{id}")]
async fn one() {}
async fn save() {}
fn notes(config: &mut web::ServiceConfig) {
    config.service(web::resource("/notes").route(web::post().to(save))).route("/all", web::put().to(save));
}
fn main() {
    App::new().service(web::scope("/api").service(web::scope("/cards").service(one)).configure(notes));
}
"""

    assert routes(make_repo({**CARGO, "src/main.rs": source})) == {
        "GET /api/cards/{id} -> one",
        "POST /api/notes -> save",
        "PUT /api/all -> save",
    }


def test_spring_reads_constants_and_lists_but_not_clients(make_repo):
    repo = make_repo(
        {
            "a/Paths.java": 'package a;\nclass Paths { static final String ROOT = "/v1"; }\n',
            "a/Cars.java": """package a;
import org.springframework.web.bind.annotation.*;
@RequestMapping(Paths.ROOT + "/cars")
class Cars {
    @RequestMapping(path = {"/a", "/b"}, method = {RequestMethod.PUT}) void both() {}
    @RequestMapping("/any") void any() {}
}
""",
            "a/Remote.java": """package a;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.web.bind.annotation.GetMapping;
@FeignClient("remote") interface Remote { @GetMapping("/far") String far(); }
""",
        }
    )

    assert routes(repo) == {
        "PUT /v1/cars/a -> Cars.both",
        "PUT /v1/cars/b -> Cars.both",
        "ANY /v1/cars/any -> Cars.any",
    }


def test_asp_net_reads_attributes_and_minimal_apis(make_repo):
    repo = make_repo(
        {
            "Program.cs": """
var app = WebApplication.CreateBuilder(args).Build();
app.MapGroup("/v1").MapTasks();
app.MapGet("/", () => "up");
""",
            "Tasks.cs": """
static class Tasks {
    public static void MapTasks(this IEndpointRouteBuilder routes) { routes.MapGroup("/tasks").MapPost("/", Add); }
    static void Add() {}
}
""",
            "Orders.cs": """using Microsoft.AspNetCore.Mvc;
[Route("api/[controller]")] abstract class ApiController : ControllerBase {}
class OrdersController : ApiController {
    [HttpGet("{id}", Name = "one")] public void One(int id) {}
    [HttpPost] [Route("[action]")] public void Pay() {}
    [HttpDelete("/all")] public void Clear() {}
}
""",
        }
    )

    assert routes(repo) == {
        "GET /",
        "POST /v1/tasks -> Tasks.Add",
        "GET /api/Orders/{id} -> OrdersController.One",
        "POST /api/Orders/Pay -> OrdersController.Pay",
        "DELETE /all -> OrdersController.Clear",
    }


def test_laravel_reads_groups_resources_and_each_spelling_of_an_action(make_repo):
    repo = make_repo(
        {
            "app/Http/Controllers/Photos.php": """<?php
namespace App\\Http\\Controllers;
class Photos { function index() {} function show() {} function __invoke() {} }
""",
            "routes/api.php": """<?php
use App\\Http\\Controllers\\Photos;
use Illuminate\\Support\\Facades\\Route;
Route::middleware('auth')->prefix('v1')->group(function () {
    Route::apiResource('albums.photos', Photos::class)->only(['index', 'show']);
    Route::group(['prefix' => 'old'], function () { Route::post('/list', 'Photos@index'); });
});
""",
            "routes/web.php": """<?php
use App\\Http\\Controllers\\Photos;
Route::get('/', Photos::class);
Route::match(['put'], '/one', [Photos::class, 'show'])->name('one');
Route::controller(Photos::class)->group(fn () => Route::delete('/all', 'index'));
Cache::get('/cached', 'x');
""",
        }
    )

    assert routes(repo) == {
        "GET /api/v1/albums/{album}/photos -> Photos.index",
        "GET /api/v1/albums/{album}/photos/{photo} -> Photos.show",
        "POST /api/v1/old/list -> Photos.index",
        "GET / -> Photos.__invoke",
        "PUT /one -> Photos.show",
        "DELETE /all -> Photos.index",
    }


def test_rails_nests_namespaces_resources_and_members(make_repo):
    repo = make_repo(
        {
            "config/routes.rb": """
Rails.application.routes.draw do
  root "pages#home"
  get "/about" => "pages#home"
  match "pages/home", via: [:post]
  namespace :admin do
    resources :shops, only: %i[index], param: :slug do
      member { put :close }
      get :search, on: :collection
      resource :owner, only: :show
      resources :items, only: %i[create destroy], shallow: true
    end
  end
end
""",
            "app/controllers/pages_controller.rb": "class PagesController\n  def home; end\nend\n",
            "app/controllers/admin/shops_controller.rb": """
module Admin
  class ShopsController
    def index; end
    def close; end
  end
end
""",
            "lib/client.rb": 'get "/elsewhere"\n',
        }
    )

    assert routes(repo) == {
        *(f"{each} -> PagesController.home" for each in ("GET /", "GET /about", "POST /pages/home")),
        "GET /admin/shops -> ShopsController.index",
        "PUT /admin/shops/:slug/close -> ShopsController.close",
        *("GET /admin/shops/search", "GET /admin/shops/:shop_slug/owner"),
        *("POST /admin/shops/:shop_slug/items", "DELETE /admin/items/:id"),
    }
