// Draws a scene with Cytoscape.js.

const COLOURS = {
  workspace: "#4f46e5", repo: "#4f46e5", folder: "#6366f1", community: "#8b5cf6", group: "#94a3b8", file: "#0ea5e9",
  function: "#10b981", type: "#f59e0b", value: "#a3a635", section: "#a8a29e", endpoint: "#ec4899", table: "#14b8a6",
  collection: "#14b8a6", env: "#b45309", package: "#64748b", module: "#64748b",
};
const CELL = { width: 138, height: 92 };
const CELLS_PER_NODE = 1.3;
const LABEL_LINE = 20;
const LARGEST_FIT = 1.25;

const picture = cytoscape({
  container: document.getElementById("canvas"),
  minZoom: 0.2, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false,
  style: Object.entries({
    node: {
      width: "data(diameter)", height: "data(diameter)", "background-color": "data(colour)", label: "data(label)",
      color: "#1f2937", "font-size": 13, "font-family": "system-ui, sans-serif", "text-wrap": "wrap",
      "text-valign": "bottom", "text-margin-y": 4, "text-outline-color": "#f9fafb", "text-outline-width": 2.5,
      "text-events": "yes",
    },
    "node.openable": { shape: "round-rectangle" },
    "node.outside": { "background-opacity": 0.15, "border-width": 1.5, "border-color": "data(colour)", color: "#667085" },
    "node.affected": { "background-color": "#ef4444", "border-color": "#ef4444", color: "#b91c1c" },
    "node.chosen": { "outline-width": 3, "outline-color": "#4f46e5", "outline-offset": 3, "font-weight": "bold" },
    "node.dim": { opacity: 0.5 },
    edge: {
      width: "data(width)", "curve-style": "bezier", "line-color": "#c7cedb", "target-arrow-color": "#c7cedb",
      "target-arrow-shape": "triangle", "arrow-scale": 0.85, events: "no",
    },
    "edge.dim": { opacity: 0.35 },
    "edge.weak": { display: "none" },
    "edge.near": { "line-color": "#818cf8", "target-arrow-color": "#818cf8" },
    "edge.affected": { "line-color": "#f8a5a5", "target-arrow-color": "#f8a5a5" },
  }).map(([selector, style]) => ({ selector, style })),
});

/** Nodes stay where they are while the same ones are drawn. */
function draw(scene, showsImpact) {
  const before = new Map(picture.nodes().map((node) => [node.id(), { ...node.position() }]));
  const largest = Math.max(2, ...scene.nodes.map((node) => node.size));
  const heaviest = Math.max(4, ...scene.links.map((link) => link.weight));
  picture.elements().remove();
  picture.add([
    ...scene.nodes.map((node) => nodeElement(node, scene.chosen, showsImpact, largest)),
    ...scene.links.map((link) => linkElement(link, scene.chosen, showsImpact, heaviest)),
  ]);
  if (picture.nodes().every((node) => before.has(node.id())) && before.size === scene.nodes.length) {
    picture.nodes().positions((node) => before.get(node.id()));
  } else if (scene.nodes.length) {
    layOut();
  }
}

function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]);
}

function nodeElement(node, chosen, showsImpact, largest) {
  const { item } = node;
  const name = shortName(item) + (item.kind === "folder" ? "/" : "");
  const label = wrapped(name) + (node.affected && item.children.length ? ` (${node.affected})` : "");
  const isRelevant = !chosen || node === chosen || (showsImpact ? node.affected : node.isNear);
  return {
    data: { id: String(item.id), label, colour: COLOURS[item.kind], diameter: 15 + 27 * Math.sqrt(node.size / largest) },
    classes: classes({
      openable: item.children.length, outside: !node.isInside, affected: node.affected && node !== chosen,
      chosen: node === chosen, dim: !isRelevant,
    }),
  };
}

function linkElement({ source, target, weight, isStrong }, chosen, showsImpact, heaviest) {
  const affected = source.affected && (target.affected || target === chosen);
  const near = target === chosen || (source === chosen && !showsImpact);
  return {
    data: { source: String(source.item.id), target: String(target.item.id), width: 1 + 3.5 * (weight / heaviest) ** 0.75 },
    classes: classes({ weak: !isStrong, near, affected, dim: chosen && !near && !affected }),
  };
}

/** At most three short lines, broken between the words of a name. */
function wrapped(name) {
  const lines = [""];
  for (const word of name.split(/(?<=[ /_.-])|(?<=[a-z])(?=[A-Z])/)) {
    if (lines.at(-1) && (lines.at(-1) + word).trim().length > LABEL_LINE) lines.push("");
    lines[lines.length - 1] += word;
  }
  const cut = lines.map((line) => (line.trim().length > LABEL_LINE ? `${line.slice(0, LABEL_LINE - 1)}…` : line.trim()));
  return cut.slice(0, 3).join("\n") + (cut.length > 3 ? "…" : "");
}

/** Nodes take cells of a staggered grid, so that no labels overlap, and swap them while that shortens the links. */
function layOut() {
  const nodes = picture.nodes().sort((a, b) => b.degree() - a.degree()).toArray();
  const cells = gridFor(nodes.length);
  const cellOf = new Map(nodes.map((node, at) => [node, cells[at]]));
  const holders = new Map(nodes.map((node, at) => [cells[at], node]));
  const neighbours = new Map(nodes.map((node) => [node, node.openNeighborhood("edge").not(".weak").map(
    (edge) => edge.connectedNodes().not(node)[0],
  )]));
  const strain = (node) => !node ? 0 : neighbours.get(node).reduce(
    (sum, other) => sum + squaredDistance(cellOf.get(node), cellOf.get(other)), 0,
  );
  const swap = (one, other) => {
    const pair = [holders.get(one), holders.get(other)];
    holders.set(one, pair[1]).set(other, pair[0]);
    cellOf.set(pair[1], one).set(pair[0], other);
  };
  for (let improved = true; improved;) {
    improved = false;
    for (const one of cells) for (const other of cells) {
      const total = () => strain(holders.get(one)) + strain(holders.get(other));
      const before = total();
      swap(one, other);
      if (total() < before - 1) improved = true;
      else swap(one, other);
    }
  }
  picture.nodes().positions((node) => ({ ...cellOf.get(node) }));
  fit();
}

/** Cells that fill the canvas, the middle ones first. */
function gridFor(count) {
  const aspect = (Math.max(picture.width(), 1) / CELL.width) / (Math.max(picture.height(), 1) / CELL.height);
  const columns = Math.max(2, Math.round(Math.sqrt(count * CELLS_PER_NODE * aspect)));
  const rows = Math.ceil(count * CELLS_PER_NODE / columns);
  const spread = Math.max(1, Math.min(1.6, picture.width() / CELL.width / (columns + 1)));
  const cells = Array.from({ length: columns * rows }, (_, at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    // The wave keeps a link from running through the nodes between its ends.
    const x = column - (columns - 1) / 2 + (row % 2) / 2 - 0.25;
    const y = row - (rows - 1) / 2 + (column % 2) * 0.16;
    return { x: x * CELL.width * spread, y: y * CELL.height * spread };
  });
  return cells.sort((a, b) => Math.hypot(a.x / aspect, a.y) - Math.hypot(b.x / aspect, b.y));
}

/** A step sideways counts for less, as screens are wide. */
function squaredDistance(one, other) {
  return (one.x - other.x) ** 2 / 2 + (one.y - other.y) ** 2;
}

function fit() {
  picture.fit(undefined, 24);
  if (picture.zoom() > LARGEST_FIT) picture.zoom(LARGEST_FIT).center();
}
