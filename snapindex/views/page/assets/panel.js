// The side panel, and the parts that it shares with the rest of the page. Text from the repo only ever becomes text nodes.

const FIRST_ROWS = 12;
const MORE_ROWS = 200;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function toggle(isPressed, onclick, ...children) {
  return element("button", { onclick, ariaPressed: String(isPressed) }, ...children);
}

function dot(kind) {
  return element("span", { className: "dot", style: `background: ${COLOURS[kind]}` });
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function placeOf(item, line = item.line) {
  return item.path && line ? `${item.path}:${line}` : item.path;
}

function row(item, note, onclick) {
  return element("button", { className: "row", onclick }, dot(item.kind), item.name, note && element("small", {}, note));
}

/** Long lists grow on request. */
function rows(entries, toRow, count = FIRST_ROWS) {
  const rest = entries.slice(count);
  const more = element("button", { className: "row more" }, `${rest.length.toLocaleString("en")} more…`);
  more.onclick = () => more.replaceWith(...rows(rest, toRow, MORE_ROWS));
  return [...entries.slice(0, count).map(toRow), ...(rest.length ? [more] : [])];
}

function section(title, entries, toRow) {
  const heading = element("h2", {}, `${title} · ${entries.length.toLocaleString("en")}`);
  return entries.length > 0 && element("section", { ariaLabel: title }, heading, ...rows(entries, toRow));
}

/** `actions` has `open`, `reveal` and `toggleImpact`, each of which takes an item. */
function panelParts(item, { opened, impact }, actions) {
  const impactButton = toggle(Boolean(impact), () => actions.toggleImpact(item), "Show impact");
  const openButton = toggle(false, () => actions.open(item), "Open");
  impactButton.className = openButton.className = "action";
  const link = (each, note) => row(each, note, () => actions.reveal(each));
  const sizes = new Map(item.children.map((each) => [each, each.line ? 0 : withContents(each).length]));
  const children = [...item.children].sort((a, b) => sizes.get(b) - sizes.get(a));
  return [
    element("h1", {}, dot(item.kind), item.name),
    element("small", {}, item === root ? data.state : [item.kind, placeOf(item)].filter(Boolean).join(" · ")),
    CONTAINERS.has(item.kind) && element("p", {}, summaryOf(item)),
    ...(item === root ? data.warnings : []).map((warning) => element("p", { className: "caution" }, warning)),
    item.signature && element("pre", {}, item.signature),
    item.doc && element("p", {}, item.doc),
    item !== opened && item.children.length > 0 && openButton,
    item !== root && impactButton,
    impact && element("p", { id: "impact" }, impactSummary([...impact])),
    impact && element("small", {}, "By known uses. `snapindex impact` also follows what may run unseen."),
    impact && section("Affected", testsLast([...impact], (each) => each), (each) => link(each, placeOf(each))),
    section("Contains", children, (each) => link(each)),
    ...useSections(item, link),
  ].filter(Boolean);
}

function summaryOf(container) {
  const contents = withContents(container).filter((each) => !CONTAINERS.has(each.kind));
  const files = contents.filter((each) => each.kind === "file").length;
  return files ? `${counted(files, "file")}, ${counted(contents.length - files, "symbol")}.` : counted(contents.length, "name");
}

function impactSummary(affected) {
  const files = (some) => new Set(some.map((each) => each.path).filter(Boolean)).size;
  if (!affected.length) return "No dependent found.";
  const tests = counted(files(affected.filter((each) => each.isTest)), "test file");
  return `${counted(affected.length, "dependent")} in ${counted(files(affected), "file")}, with ${tests}.`;
}

function testsLast(list, itemOf = (edge) => edge.source) {
  return list.sort((a, b) => Boolean(itemOf(a).isTest) - Boolean(itemOf(b).isTest));
}

function useSections(item, link) {
  const calls = testsLast([...item.incoming.filter((edge) => edge.kind === "calls"), ...indirectUses(item, ["calls"])]);
  const others = testsLast(item.incoming.filter((edge) => edge.kind !== "calls"));
  const user = (edge) => link(edge.source, [
    edge.kind !== "calls" && edge.kind,
    placeOf(edge.source, edge.line),
    edge.target !== item ? `through ${edge.target.name}` : !edge.exact && "likely",
  ].filter(Boolean).join(" · "));
  const undecided = `${counted(item.undecided ?? 0, "use")} of this name could not be decided.`;
  return [
    section("Callers", calls, user),
    item.kind === "function" && !calls.length && element("p", {}, "No caller found."),
    item.undecided > 0 && element("p", { className: "caution" }, undecided),
    section("Used by", others, user),
    section("Uses", item.outgoing, (edge) => link(edge.target, [edge.kind, placeOf(edge.target)].filter(Boolean).join(" · "))),
  ];
}
