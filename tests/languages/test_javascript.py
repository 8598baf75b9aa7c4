"""What is JavaScript's own: CommonJS, prototypes, JSDoc, and Vue and Svelte files."""

from snapindex.model.facts import EXPORTED
from tests.languages.marks import Project, check


def test_require_gives_whatever_a_module_exports():
    project = check(
        {
            "table.js": "function inner() {}\nmodule.exports = { outer: inner, method() {}, ...require('./each') }",
            "each.js": "exports.one = function () {}\nmodule.exports.two = () => {}",
            "whole.js": "exports = module.exports = function make() {}\nexports.extra = function () {}",
            "assigned.js": "Object.assign(module.exports, { added() {} })",
            "main.js": """
const { outer, method: renamed, one } = require("./table")
const make = require("./whole")
outer() // -> table.js#inner
renamed() // -> table.js#method
one() // -> each.js#one
require("./each").two() // -> each.js#two
make() // -> whole.js#make
make.extra() // -> whole.js#extra
require("./assigned").added() // -> assigned.js#added
""",
            "modern.mjs": """
import make from "./whole.js"
import each from "./each.js"
import { method } from "./table.js"
make() // -> whole.js#make
each.one() // -> each.js#one
method() // -> table.js#method
""",
        }
    )

    assert project.symbols["function:table.js#inner"].flags & EXPORTED
    assert "value:main.js#make" not in project.symbols


def test_prototypes_and_assigned_members_are_methods():
    check(
        {
            "a.js": """
function Base() { this.log = new Log() }
Base.prototype.start = function () { this.log.write() } // -> a.js#Log.write
function Child() { Base.call(this) } // -> a.js#Base
util.inherits(Child, Base)
Object.assign(Child.prototype, { stop() {} })
function Log() {}
Log.prototype = { write: function () {} }
var app = module.exports = {}
app.init = function () { this.listen() } // -> a.js#app.listen
app.listen = function listen() {}
const child = new Child() // -> a.js#Child
child.start() // -> a.js#Base.start
child.stop() // -> a.js#Child.stop
;(function () {
  function Hidden() { this.run() } // -> a.js#Hidden.run
  Hidden.prototype.run = function () {}
})()
"""
        }
    )


def test_a_reassigned_variable_may_hold_either_value():
    check(
        {
            "a.js": """
function first() {}
function second() {}
class Box {
  constructor() { this.open = this.open.bind(this) }
  open() { this.open() } // -> a.js#Box.open
}
function run(flag) {
  let chosen = first
  if (flag) { chosen = second; var box = new Box() }
  chosen() // -> a.js#first?, a.js#second?
  box.open() // -> a.js#Box.open
}
"""
        }
    )


def test_jsdoc_types_receivers():
    check(
        {
            "door.js": "export class Door { open() {} }",
            "a.js": """
/** @typedef {import("./door.js").Door} Door */
/**
 * @param {Door[]} doors
 * @param {Door | null} [spare]
 * @returns {Promise<Door>}
 */
async function pick(doors, spare, other) {
  doors[0].open() // -> door.js#Door.open
  spare.open() // -> door.js#Door.open
  other.open() // -> unresolved
  /** @type {Door} */
  const cast = other
  cast.open() // -> door.js#Door.open
  const next = other
  next.open() // -> unresolved
}
pick().then((door) => door.open()) // -> a.js#pick, door.js#Door.open
""",
        }
    )


def test_a_vue_template_uses_what_the_script_declares():
    project = Project(
        {
            "DatePicker.vue": "<template><input /></template>",
            "Form.vue": """<template>
  <!-- <script>function commented() {}</script> -->
  <date-picker @change="save" :title="'label()'">{{ label(1) }} plain()</date-picker>
</template>
<script setup lang="ts" generic="T extends Array<string>">
import DatePicker from "./DatePicker.vue"
function save(): void {}
function label(n: number) {}
function plain() {}
</script>
""",
        }
    )

    assert project.calls_from("Form.vue", 3)[0] == {"DatePicker.vue#default", "Form.vue#label"}
    assert "file:Form.vue references function:Form.vue#save" in project.edges
    assert project.symbols["function:Form.vue#save"].line == 7
    assert "function:Form.vue#commented" not in project.symbols


def test_vue_options_share_their_methods():
    project = check(
        {
            "A.vue": """<template><a @click="load()" /></template>
<script>
export default {
  mounted() { this.load() }, // -> A.vue#default.methods.load
  methods: { load() {} },
}
</script>
"""
        }
    )

    assert "file:A.vue calls function:A.vue#default.methods.load" in project.edges


def test_svelte_markup_uses_both_scripts():
    project = Project(
        {
            "A.svelte": """<script module>export function shared() {}</script>
<script>function own() { shared() }</script>
<button on:click={() => own()}>{shared()}</button>
<style>button { color: own(1) }</style>
"""
        }
    )

    assert project.calls_from("A.svelte", 3)[0] == {"A.svelte#own", "A.svelte#shared"}
    assert project.calls_from("A.svelte", 4)[0] == set()
    assert "function:A.svelte#own calls function:A.svelte#shared" in project.edges


def test_a_var_hides_an_outer_name_in_all_of_its_function():
    check(
        {
            "a.js": """
function open() {}
function early(given) {
  open() // -> nothing
  if (given) { var { open } = given }
}
function looping(given) {
  open() // -> nothing
  for (var open of given) {}
}
function apart(given) {
  open() // -> a.js#open
  var { open: other } = given
  function inner() { var open }
}
"""
        }
    )
