// The map: the main entities at first, and the neighbourhood of whatever is chosen.
import { commonest, unique } from "../collections.js";
import { counted, fill, h, number } from "../dom.js";
import { ISLAND } from "../graph/arrange.js";
import { Canvas } from "../graph/canvas.js";
import { bothPicture, neighbourhoodPicture, wholePicture } from "../graph/neighbourhoods.js";
import { overviewPicture } from "../graph/overview.js";
import { about, entities, excludeEachOther, isPaper, isPrivate, nodes, papers } from "../library.js";
import { saveImageButton } from "../snapshot.js";
import { NOTHING_CHOSEN, listed, to, toggled } from "../state.js";
import { emptyState, glyph, heading, hint, menu } from "../widgets.js";

const PIXELS_PER_MARK = 10_000;
const LARGEST_SIZE = 4;
const ROW = 21;
const HUBS = 2;
const PARTNERS = 60;

function toggle(state, key, item, ...content) {
  const off = listed(state[key]).includes(item);
  return h(
    "a.toggle",
    {
      ...to({ [key]: toggled(state[key], item) }),
      id: `${key}-${item}`,
      class: off && "off",
      title: off ? "Show" : "Hide",
    },
    content,
  );
}

function legend(state, picture) {
  const isListed = ([kind]) => listed(state.off).includes(kind) || picture.marks.some(({ node }) => node.kind === kind);
  return Object.entries(about.kinds)
    .filter(isListed)
    .map(([kind, { plural }]) => toggle(state, "off", kind, glyph(kind), plural));
}

/** Software that nearly everyone uses says little, so it is one click to hide. Anything else hides from its panel. */
function hubToggles(state) {
  const largest = entities
    .filter((entity) => entity.kind === "software" && entity.papers.length > 2)
    .sort((a, b) => b.papers.length - a.papers.length);
  const hubs = unique([...largest.slice(0, HUBS), ...listed(state.hide).map((key) => nodes.get(key))]).filter(Boolean);
  return hubs.length > 0 && ["Hide", hubs.map((entity) => toggle(state, "hide", entity.key, entity.short))];
}

/** What the reader has hidden, for a saved image too. */
function hiddenInWords(off, hidden) {
  const kinds = Object.entries(about.kinds).filter(([kind]) => off.includes(kind));
  const sizeOf = (kind) => (kind === "paper" ? papers : entities.filter((entity) => entity.kind === kind)).length;
  const parts = [
    ...kinds.map(([kind, { plural }]) => `${plural.toLowerCase()} (${number(sizeOf(kind))})`),
    ...hidden.flatMap((key) => nodes.get(key)?.short ?? []),
  ];
  return parts.length > 0 && ` Hidden: ${parts.join(", ")}.`;
}

/** A menu of the things that share papers with the centre. Choosing one draws those papers. */
function partnerMenu(centre, state) {
  const isPartner = ([other]) =>
    !centre.lineage.includes(other) && !isPrivate(other) && !excludeEachOther(centre, other);
  const partners = commonest(centre.papers, (paper) => paper.subjects).filter(isPartner);
  const options = partners
    .filter(([other], at) => at < PARTNERS || other.key === state.and)
    .map(([other, group]) => [other.key, `and ${other.short} (${number(group.length)})`]);
  const alsoChange = { pair: null, open: null, size: null };
  return (
    options.length > 0 &&
    menu("and", "Papers shared with", [["", "Papers shared with…"], ...options], state, alsoChange)
  );
}

/** What the marks and lines mean, as far as the picture has them. */
function keyInWords({ marks, lines }) {
  const isQuote = ({ ends: [first, second] }) => isPaper(first) && !isPaper(second);
  const hasIslands = commonest(marks, (mark) => (mark.community >= 0 ? [mark.community] : []))[0]?.[1].length >= ISLAND;
  return [
    lines.length > 0 && lines.every(isQuote) && "Every line is a quote. ",
    lines.some((line) => line.dashed) && "A dashed line is only a mention. ",
    lines.some((line) => !isPaper(line.ends[0])) && "A line joins things that share papers. ",
    lines.some((line) => isPaper(line.ends[1])) && "A line between two papers stands for what they share. ",
    marks.some((mark) => "community" in mark) && "Larger means more papers. ",
    hasIslands && "Islands share the most. ",
  ];
}

function titleOf(centre, partner) {
  if (partner) return `Papers with both ${centre.short} and ${partner.short}`;
  if (centre) return `Around ${centre.short}`;
  return `What ${papers.length > 1 ? `these ${counted(papers.length, "paper")} are` : "this paper is"} about`;
}

export function mapView() {
  const canvas = new Canvas();
  const [head, key, coverage, nothing] = [
    h("div"),
    h("nav.legend", { "aria-label": "Legend" }),
    h("p.coverage"),
    h("div", { hidden: true }),
  ];
  const hubs = h("p.hubs");
  canvas.element.append(nothing);
  let state;
  let drawn;

  function draw() {
    const centre = nodes.get(state.node);
    const size = Math.min(Math.max(Number(state.size) || 0, 0), LARGEST_SIZE);
    const [off, hidden, opened] = [state.off, state.hide, state.open].map(listed);
    const isShown = (node) => !off.includes(node.kind) && !hidden.includes(node.key);
    // The canvas's own height is no guide: it depends on the legend, which depends on what is drawn.
    const [width, height] = [element.clientWidth - 40, Math.max(innerHeight - 220, 0)];
    const room = Math.round(Math.max(16, Math.min(about.main, (width * height) / PIXELS_PER_MARK)) * 1.45 ** size);
    const rows = width > 700 ? height / ROW : 0;
    const partner = [nodes.get(state.and)].find(
      (node) => centre && node && node !== centre && ![centre, node].some(isPaper),
    );
    const expanded = opened.flatMap((each) => nodes.get(each) ?? []);
    const picture = partner
      ? bothPicture(centre, partner, { isShown, room })
      : centre
        ? neighbourhoodPicture(centre, { opened: expanded, isShown, room, rows })
        : (wholePicture(isShown, room) ?? overviewPicture(isShown, room));
    const advice =
      centre && !partner
        ? "Click a line for its sentences, or the + beside a name for its neighbours."
        : "Click a name or a line to read why.";
    element.classList.toggle("centred", Boolean(centre));
    fill(
      head,
      heading(
        titleOf(centre, partner),
        [keyInWords(picture), hint(advice)],
        centre && !isPaper(centre) && h("div.toolbar.axes", partnerMenu(centre, state)),
        centre && h("a.button", to(NOTHING_CHOSEN), "← Whole map"),
        saveImageButton("map", (density) => canvas.snapshot(density)),
      ),
    );
    const resize = (text, step) => h("a", { ...to({ size: size + step }), id: `size${step}` }, text);
    fill(key, legend(state, picture));
    fill(hubs, hubToggles(state));
    fill(
      coverage,
      picture.coverage,
      hiddenInWords(off, hidden),
      picture.hasMore && size < LARGEST_SIZE && resize("Show more", 1),
      size > 0 && resize("Show fewer", -1),
    );
    const why =
      off.length + hidden.length
        ? "Everything is hidden. The legend brings it back."
        : "No card, technique or software was found in these papers.";
    fill(nothing, emptyState("Nothing to draw", why)).hidden = picture.marks.length > 0;
    canvas.draw(picture);
    drawn = signature();
  }

  const signature = () =>
    JSON.stringify([
      state.node,
      state.and,
      state.open,
      state.size,
      state.off,
      state.hide,
      canvas.element.clientWidth,
      canvas.element.clientHeight,
    ]);

  function update(next) {
    state = next;
    if (drawn !== signature()) draw();
    canvas.choose(state.pair);
  }

  const element = h("div.view.map", head, canvas.element, key, h("footer", coverage, hubs, canvas.controls));
  new ResizeObserver(() => requestAnimationFrame(() => element.isConnected && update(state))).observe(canvas.element);
  addEventListener("themechange", () => (element.isConnected ? draw() : (drawn = null)));
  return { element, keys: ["node", "and", "open", "size", "off", "hide", "pair"], update };
}
