// What to draw of one open item. A scene is bounded, so a large repo draws as quickly as a small one.

const MOST_INSIDE = 36;
const MOST_OUTSIDE = 8;
const LINKS_PER_NODE = 2;

/** The open item's weightiest children, their main neighbours elsewhere, and the strongest links among them. */
function sceneOf({ opened, selected, hidden, impact }) {
  const isShown = (item) => !hidden.has(item.kind) && !(item.isTest && hidden.has("tests"));
  const { standIns, nodes } = foldInto(opened, isShown, impact);
  const links = linksAmong(standIns, hidden);
  const chosen = trail(selected).map((item) => nodes.get(item)).find(Boolean);
  for (const { source, target } of links) {
    source.isNear ||= target === chosen;
    target.isNear ||= source === chosen;
  }
  const urgency = (node) => 4 * (node === chosen) + 2 * (node.affected > 0) + Boolean(node.isNear);
  const ranked = [...nodes.values()].sort((a, b) => urgency(b) - urgency(a) || b.ties - a.ties || b.size - a.size);
  // Beside folders, a file that nothing is tied to is mostly a tool's settings.
  const hasFolders = links.length > 0 && opened.children.some((item) => CONTAINERS.has(item.kind));
  const isClutter = (node) => hasFolders && node.item.kind === "file" && !node.ties && !urgency(node);
  const inside = ranked.filter((node) => node.isInside && !isClutter(node));
  const outside = ranked.filter((node) => !node.isInside && opened !== root && (node.ties || node.affected));
  const drawn = new Set([...inside.slice(0, MOST_INSIDE), ...outside.slice(0, MOST_OUTSIDE)]);
  const among = links.filter((link) => drawn.has(link.source) && drawn.has(link.target));
  return { nodes: [...drawn], links: markStrongest(among, chosen), chosen };
}

/** Each item is stood for by the child of the open item, or of one of its ancestors, that holds it. */
function foldInto(opened, isShown, impact) {
  const standIns = new Array(items.length);
  const nodes = new Map();
  const ancestors = trail(opened);
  for (const item of ancestors.flatMap((each) => each.children).filter((each) => !ancestors.includes(each))) {
    const contents = withContents(item).filter((each) => !CONTAINERS.has(each.kind) && isShown(each));
    if (!contents.length || !isShown(item)) continue;
    const affected = impact ? contents.filter((each) => impact.has(each)).length : 0;
    const node = { item, isInside: item.parent === opened, size: contents.length, ties: 0, affected };
    nodes.set(item, node);
    for (const each of contents) standIns[each.id] = node;
  }
  return { standIns, nodes };
}

function linksAmong(standIns, hidden) {
  const links = new Map();
  for (const edge of edges) {
    const source = standIns[edge.source.id];
    const target = standIns[edge.target.id];
    if (!source || !target || source === target || hidden.has(edge.kind)) continue;
    if (!source.isInside && !target.isInside && !(source.affected && target.affected)) continue;
    const key = source.item.id * items.length + target.item.id;
    if (!links.has(key)) links.set(key, { source, target, weight: 0 });
    links.get(key).weight += 1;
    source.ties += 1;
    target.ties += 1;
  }
  return [...links.values()];
}

/** Every node keeps its strongest links, and the chosen one keeps all. */
function markStrongest(links, chosen) {
  const kept = new Map();
  for (const link of links.sort((a, b) => b.weight - a.weight)) {
    const ends = [link.source, link.target];
    link.isStrong = links.length <= MOST_INSIDE || ends.some((end) => end === chosen || (kept.get(end) ?? 0) < LINKS_PER_NODE);
    if (link.isStrong) for (const end of ends) kept.set(end, (kept.get(end) ?? 0) + 1);
  }
  return links;
}
