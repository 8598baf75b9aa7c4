"""Globals, merged declarations, and syntax that the grammar misreads."""

from tests.languages.marks import check

SHOP = "export class Shop { open() {} }\nexport interface Shop { close(): void }"


def test_interfaces_merge_with_the_type_that_they_name():
    check(
        {
            "shop.ts": SHOP,
            "other.ts": "export class Shop {}",
            "plugin.ts": """
export {}
declare module "./shop" { interface Shop { sell(): void } }
declare module "./other" { interface Shop { burn(): void } }
""",
            "main.ts": """
import { Shop } from "./shop"
const shop = new Shop()
shop.close() // -> shop.ts#Shop.close
shop.sell() // -> plugin.ts#Shop.sell
shop.burn() // -> unresolved
""",
        }
    )


def test_what_is_declared_global_is_seen_by_name_and_on_the_global_object():
    project = check(
        {
            "shop.ts": SHOP,
            "types.d.ts": "interface Window { ring(): void }",
            "hooks.ts": """
import { Shop } from "./shop"
function spare() {}
declare global {
  interface Window { shop: Shop }
  var spare: Shop
}
""",
            "main.ts": """/// <reference path="types.d.ts" />
const { shop } = window
shop.open() // -> shop.ts#Shop.open
window.ring() // -> types.d.ts#Window.ring
globalThis.spare.open(spare.close()) // -> shop.ts#Shop.open, shop.ts#Shop.close
window.open() // -> nothing
""",
        }
    )

    assert "file:main.ts imports file:types.d.ts" in project.edges
    assert "file:main.ts references function:hooks.ts#spare" not in project.edges


def test_a_chain_through_conditional_types_keeps_its_builder():
    source = """
interface Query<T> { join<U>(table: U): Joined<T, U>; run(): void }
type Joined<T, U> = U extends string ? Query<T & U> : U extends number ? Query<[T, U]> : Query<T[]>
declare const query: Query<string>
query.join("a").join("b").join("c").join("d").run() // -> a.ts#Query.join, a.ts#Query.run
"""
    check({"a.ts": source})


def test_typed_tags_using_and_symbol_keys():
    source = """
import { Shop } from "./shop"
interface Row {}
const peek = Symbol()
class Till { [peek](): Shop {} static make() {} copy() { this.constructor.make() } } // -> main.ts#Till.make
function sql<T>(parts: unknown): Shop {}
function run(till: Till, makers: (() => Shop)[], at: number) {
  sql<Array<Row> | null>`select ${at}`.open() // -> main.ts#sql, shop.ts#Shop.open
  using shop = new Shop()
  shop.open() // -> shop.ts#Shop.open
  till[peek]().open() // -> main.ts#Till.[peek], shop.ts#Shop.open
  makers[at]().open() // -> shop.ts#Shop.open
}
"""
    project = check({"shop.ts": SHOP, "main.ts": source})

    assert "function:main.ts#run references type:main.ts#Row" in project.edges


def test_commonjs_sees_its_own_exports_and_what_an_alias_adds():
    check(
        {
            "a.js": """
exports.one = () => exports.two() // -> a.js#two
exports.two = () => module.exports.one() // -> a.js#one
""",
            "b.js": "var api = exports = module.exports = {}\napi.ping = function () {}",
            "main.js": 'require("./b").ping() // -> b.js#api.ping',
        }
    )
