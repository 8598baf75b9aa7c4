// The graph that data.py wrote, and the questions that the page asks of it.

const data = JSON.parse(document.getElementById("data").textContent);

const items = data.items.map(([kind, name, , path, line, signature, doc, undecided, implicit, constructs], id) => (
  { id, kind, name, path, line, signature, doc, undecided, implicit, constructs, incoming: [], outgoing: [] }
));
const root = items[0];
const CONTAINERS = new Set(["workspace", "repo", "folder", "community", "group"]);

for (const id of data.tests) items[id].isTest = true;
for (const item of items) {
  item.home = items[data.items[item.id][2]];
  if (!item.path && item.home && !CONTAINERS.has(item.home.kind)) {
    item.path = item.home.path;
    item.isTest = item.home.isTest;
  }
}

const edges = [];
for (let at = 0; at < data.edges.length; at += 5) {
  const [source, target, kind, line, exact] = data.edges.slice(at, at + 5);
  const edge = { source: items[source], target: items[target], kind: data.edgeKinds[kind], line, exact };
  edges.push(edge);
  edge.source.outgoing.push(edge);
  edge.target.incoming.push(edge);
}

/** Give each item its `parent` and `children`, by "Folders" or by "Communities". */
function arrange(grouping) {
  const byCommunity = grouping === "Communities";
  const communityOf = new Map(byCommunity ? data.communityOf : []);
  for (const item of items) {
    const isLeftOver = byCommunity && item.home === root && item.path;
    item.parent = items[communityOf.get(item.id)] ?? (isLeftOver ? items[data.others] : item.home);
    item.children = [];
  }
  // A container joins its parent only once it holds something, so that the empty ones stay out.
  const attach = (item) => {
    if (item.parent?.children.push(item) === 1 && CONTAINERS.has(item.parent.kind)) attach(item.parent);
  };
  items.filter((item) => !CONTAINERS.has(item.kind)).forEach(attach);
}

/** From the root down to the item. */
function trail(item) {
  return item ? [...trail(item.parent), item] : [];
}

function withContents(item) {
  const found = [item];
  for (const each of found) for (const child of each.children) found.push(child);
  return found;
}

/** The name, less what the enclosing symbol already says. */
function shortName(item) {
  const prefix = `${item.home?.name}.`;
  return !CONTAINERS.has(item.home?.kind) && item.name.startsWith(prefix) ? item.name.slice(prefix.length) : item.name;
}

/** Edges that end elsewhere and yet may run a function: on what it overrides, or on the type that it constructs. */
function indirectUses(item, kinds) {
  const bases = new Set([item]);
  for (const each of bases) for (const edge of each.outgoing) if (edge.kind === "overrides") bases.add(edge.target);
  bases.delete(item);
  if (item.constructs) bases.add(item.home);
  return [...bases].flatMap((base) => base.incoming).filter((edge) => kinds.includes(edge.kind));
}

/** An operator or a hook may be run by whatever makes or extends its type. */
function implicitUses(item) {
  const isHook = item.implicit && item.home.kind === "type";
  return isHook ? item.home.incoming.filter((edge) => ["calls", "extends"].includes(edge.kind)) : [];
}

/** All that depends on an item or its contents, nearest first. */
function impactOf(item) {
  const own = new Set(withContents(item));
  const reached = new Set(own);
  for (const each of reached) {
    for (const edge of [...each.incoming, ...indirectUses(each, ["calls", "references"]), ...implicitUses(each)]) {
      // Importing a symbol does not make the whole importer depend on it; its uses there are found anyway.
      const isSymbolImport = edge.kind === "imports" && ["function", "type", "value"].includes(each.kind);
      if (!isSymbolImport && edge.kind !== "defines") reached.add(edge.source);
    }
    if (each.home?.kind === "function") reached.add(each.home);
  }
  return new Set([...reached].filter((each) => !own.has(each)));
}

/** Items whose name or path holds every word: whole names first, then the most used. */
function search(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = [];
  for (const item of words.length ? items : []) {
    if (CONTAINERS.has(item.kind) && !item.children.length) continue;
    const name = item.name.toLowerCase();
    const text = item.kind === "file" || words.length > 1 ? `${name} ${item.path?.toLowerCase() ?? ""}` : name;
    if (!words.every((word) => text.includes(word))) continue;
    const isWhole = words.some((word) => name === word || name.endsWith(`.${word}`));
    found.push({ item, tier: 2 * !isWhole + Boolean(item.isTest) });
  }
  found.sort((a, b) => a.tier - b.tier || b.item.incoming.length - a.item.incoming.length);
  return found.map(({ item }) => item);
}
