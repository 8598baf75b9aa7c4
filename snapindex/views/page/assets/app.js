// What the reader has opened, selected and hidden, and the controls that change it.

const byId = (id) => document.getElementById(id);
const GROUPINGS = data.communityOf.length ? ["Folders", "Communities"] : ["Folders"];
const NODE_KINDS = [...new Set(items.map((item) => item.kind))].filter((kind) => !CONTAINERS.has(kind) && kind !== "file");
const EDGE_KINDS = data.edgeKinds.filter((kind) => edges.some((edge) => edge.kind === kind));

const state = { grouping: null, opened: root, selected: null, impact: null, hidden: new Set(["module", "package"]) };
// Tests and documents touch everything, and would hide the shape of the code.
if (items.some((item) => item.kind === "function" && !item.isTest)) state.hidden.add("tests").add("section");

const actions = {
  open: (item) => go(item, null),
  reveal: (item) => go(item.parent ?? root, item),
  toggleImpact(item) {
    state.selected = item;
    state.impact = state.impact ? null : impactOf(item);
    render();
  },
};

/** The place is kept in the address, so that the browser's Back button works and a view can be linked to. */
function go(opened, selected, grouping = state.grouping) {
  const address = `#${grouping}/${opened.id}/${selected?.id ?? ""}`;
  if (address !== location.hash) history.pushState(null, "", address);
  followAddress();
}

function followAddress() {
  const [named, opened, selected] = location.hash.slice(1).split("/");
  const grouping = GROUPINGS.includes(named) ? named : GROUPINGS[0];
  if (grouping !== state.grouping) arrange(grouping);
  if (items[selected] !== state.selected) state.impact = null;
  Object.assign(state, { grouping, opened: items[opened] ?? root, selected: items[selected] });
  if (state.selected) state.hidden.delete(state.selected.kind);
  if ((state.selected ?? state.opened).isTest) state.hidden.delete("tests");
  render();
  byId("panel").scrollTop = 0;
}

/** While an impact is shown, opening something keeps it, so that it can be followed downwards. */
function explore(item) {
  go(item, state.impact ? state.selected : null);
}

function render() {
  byId("trail").replaceChildren(
    ...trail(state.opened).map((item) => element("button", { onclick: () => explore(item) }, shortName(item))),
  );
  byId("groupings").replaceChildren(
    ...GROUPINGS.map((name) => toggle(name === state.grouping, () => go(root, state.selected, name), name)),
  );
  byId("filters").replaceChildren(...[...NODE_KINDS, ...(data.tests.length ? ["tests"] : []), ...EDGE_KINDS].map(filter));
  byId("panel").replaceChildren(...panelParts(state.selected ?? state.opened, state, actions));
  const scene = sceneOf(state);
  byId("status").textContent = statusOf(scene);
  picture.resize();
  draw(scene, Boolean(state.impact));
}

function filter(kind) {
  const flip = () => {
    if (!state.hidden.delete(kind)) state.hidden.add(kind);
    render();
  };
  return toggle(!state.hidden.has(kind), flip, COLOURS[kind] && dot(kind), EDGE_KINDS.includes(kind) && "→ ", kind);
}

function statusOf({ nodes }) {
  if (!nodes.length) return "Nothing here is of the kinds that are switched on.";
  const drawn = nodes.filter((node) => node.isInside).length;
  const all = state.opened.children.length;
  const cut = drawn < all ? `${drawn} of ${all.toLocaleString("en")} drawn; the panel lists all. ` : "";
  const hollow = nodes.some((node) => !node.isInside) ? " Hollow ones lie outside." : "";
  return `${cut}Click to inspect, double-click a square to open it.${hollow}`;
}

function showMatches() {
  const found = search(byId("search").value);
  const choose = (item) => {
    byId("matches").hidden = true;
    actions.reveal(item);
  };
  const listed = rows(found, (item) => row(item, placeOf(item), () => choose(item)));
  byId("matches").replaceChildren(...(found.length ? listed : [element("small", {}, "Nothing has that name.")]));
  byId("matches").hidden = !byId("search").value.trim();
}

function onKey(event) {
  const isSearching = byId("finder").contains(event.target);
  if (event.key === "/" && !isSearching) {
    event.preventDefault();
    byId("search").select();
  } else if (event.key === "Enter" && event.target === byId("search")) {
    byId("matches").querySelector("button")?.click();
  } else if (isSearching && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    event.preventDefault();
    const stops = [...byId("finder").querySelectorAll("input, button")];
    stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (event.key === "Escape") {
    if (isSearching) byId("matches").hidden = true;
    else actions.open(state.selected ? state.opened : state.opened.parent ?? root);
  }
}

// A single click is acted on only once it is known to be no double click, as it may move the nodes.
picture.on("onetap", ({ target }) => go(state.opened, target === picture ? null : items[target.id()]));
picture.on("dbltap", "node", ({ target }) => {
  const item = items[target.id()];
  if (item.children.length) explore(item);
  else actions.reveal(item);
});
picture.on("mouseover mouseout", "node", ({ type }) => {
  byId("canvas").style.cursor = type === "mouseover" ? "pointer" : "";
});
byId("search").oninput = byId("search").onfocus = showMatches;
addEventListener("pointerdown", ({ target }) => {
  if (!byId("finder").contains(target)) byId("matches").hidden = true;
}, true);
addEventListener("keydown", onKey);
addEventListener("popstate", followAddress);
addEventListener("resize", () => {
  picture.resize();
  fit();
});
followAddress();
