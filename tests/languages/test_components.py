"""What the markup of Vue and Svelte files uses."""

from tests.languages.marks import Project, check

CART = "export class Cart { add() {} }\nexport function row() {}\nexport function title() {}"


def uses_of(path, source):
    project = Project({"cart.ts": CART, "Icon.vue": "<template />", path: source})
    edges = (edge for edge in project.edges_in(path) if edge.kind in ("calls", "references"))
    return {(edge.target.partition(":")[2], line) for edge in edges for line in edge.lines}


def test_names_that_vue_markup_binds_hide_the_script_s_inside_their_element():
    source = """<script setup>import { row, title } from "./cart"</script>
<li v-for="(row, at) in rows" :style="{ title: at }"><br>{{ row() }}</li>
<Table #cell="{ row }" :x="row" /><Table v-slot="{ title: shown }">{{ title() }}</Table>
{{ row() }}
"""

    assert uses_of("A.vue", source) == {("cart.ts#title", 3), ("cart.ts#row", 4)}


def test_names_that_svelte_blocks_bind_hide_the_script_s():
    source = """<script>import { row, title } from "./cart"</script>
{#each rows as row (row.id)}<b>{row()}</b>{/each}
{#await load() then title}{title()}{/await}
{row()}
"""

    assert uses_of("A.svelte", source) == {("cart.ts#row", 4)}


def test_markup_follows_members_and_registered_components():
    source = """<script>
import Icon from "./Icon.vue"
import * as shop from "./cart"
export default { components: { SmallIcon: Icon } }
</script>
<small-icon @click="shop.row()" />
"""

    assert uses_of("A.vue", source) >= {("Icon.vue#default", 6), ("cart.ts#row", 6)}


def test_reactive_wrappers_keep_the_type():
    vue = """<script setup lang="ts">
import { computed, ref } from "vue"
import { Cart } from "./cart"
ref<Cart>().value.add() // -> cart.ts#Cart.add
computed(() => new Cart()).value.add() // -> cart.ts#Cart, cart.ts#Cart.add
defineProps<{ cart: Cart }>().cart.add() // -> cart.ts#Cart.add
</script>"""
    svelte = """<script>
import { Cart } from "./cart"
$state(new Cart()).add() // -> cart.ts#Cart, cart.ts#Cart.add
</script>"""
    options = """<script>
export default {
  methods: { load() {} },
  watch: { page() { this.load() } }, // -> C.vue#default.methods.load
}
</script>"""
    check({"cart.ts": CART, "A.vue": vue, "B.svelte": svelte, "C.vue": options})


def test_a_script_may_stand_in_another_file_or_after_unclosed_tags():
    source = "<script a\n" * 5000 + '<script src="./cart.ts"></script>'

    assert "file:A.vue imports file:cart.ts" in Project({"cart.ts": CART, "A.vue": source}).edges


def test_a_directive_refers_to_its_variable():
    source = '<script setup>import { row as vAutoFocus } from "./cart"</script>\n<input v-auto-focus />'

    assert uses_of("A.vue", source) == {("cart.ts#row", 2)}
