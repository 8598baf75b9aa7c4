from tests.frameworks.system import edges, requests

API = """
const app = require("express")();
function any() {}
app.get("/api/hats", any).post("/api/hats", any).delete("/api/hats/:id", any);
"""
WRAPPER = """
export const send = (path: string, init?: RequestInit) => fetch(`/api${path}`, { ...init });
export function create(url: string, body: string) { return send(url, { method: "POST", body }); }
export function ask(path: string, method: string = "GET") { return fetch("/api" + path, { method }); }
export function show(path: string) { console.log(path); }
"""
USE = """
import { ask, create, send, show } from "./http";
export const plain = () => send("/hats");
export const byOption = (id: string) => send(`/hats/${id}`, { method: "DELETE" });
export const nested = () => create("/hats", "");
export const byDefault = () => ask("/hats");
export const byArgument = () => ask("/hats", "POST");
export const neverSent = () => show("/api/hats");
"""


def test_a_url_is_followed_through_the_repos_own_wrappers(make_repo):
    repo = make_repo({"api.js": API, "http.ts": WRAPPER, "use.ts": USE})

    assert requests(repo) == {
        "plain -> GET /api/hats",
        "byOption -> DELETE /api/hats/:id",
        "nested -> POST /api/hats",
        "byDefault -> GET /api/hats",
        "byArgument -> POST /api/hats",
    }


def test_a_python_client_class_is_a_wrapper(make_repo):
    client = """
import httpx

class Hats:
    def send(self, method, path):
        httpx.request(method, f"{self.base}/api{path}")
    def post(self, path):
        self.send("POST", path)
    def drop(self, id):
        self.send(path=f"/hats/{id}", method="DELETE")
    def add(self):
        self.post("/hats")
"""

    assert requests(make_repo({"api.js": API, "client.py": client})) == {
        "Hats.drop -> DELETE /api/hats/:id",
        "Hats.add -> POST /api/hats",
    }


def test_editing_a_wrapper_moves_its_callers_requests(make_repo):
    files = {"api.js": API, "http.ts": WRAPPER, "use.ts": USE}
    repo = make_repo(files)
    assert "plain -> GET /api/hats" in requests(repo)
    edited = {"http.ts": WRAPPER.replace("`/api$", "`/old$")}

    repo.commit(edited)

    assert "plain -> GET /api/hats" not in requests(repo)
    assert edges(repo) == edges(make_repo(files | edited, "fresh"))


def test_a_base_or_a_verb_may_stand_beside_the_url(make_repo):
    files = {
        "api.js": API,
        "a.js": """
const fetch = require("node-fetch");
const byModule = () => fetch("http://localhost/api/hats");
const byRequest = () => fetch(new Request("/api/hats", { method: "POST" }));
const byOption = () => axios.get("/hats", { baseURL: "/api" });
""",
        "b.js": 'axios.defaults.baseURL = "/api";\nconst byDefaults = () => axios("/hats");\n',
    }

    assert requests(make_repo(files)) == {
        "byRequest -> POST /api/hats",
        *(f"{name} -> GET /api/hats" for name in ("byModule", "byOption", "byDefaults")),
    }
