// Shows the view and the panel that the URL asks for.
import { fill, h } from "./dom.js";
import { focusAnswer, focusPanel, focusView, startKeyboard } from "./keyboard.js";
import { about, isPaper, news, nodes, papers, years } from "./library.js";
import { entityPanel } from "./panels/entity.js";
import { pairPanel } from "./panels/pair.js";
import { paperPanel } from "./panels/paper.js";
import { summaryPanel } from "./panels/summary.js";
import { enterStep, holdingRow, restorePlace, scrollToTop } from "./places.js";
import { startSearch } from "./search/box.js";
import { NOTHING_CHOSEN, current, go, hrefAfresh, listed, to } from "./state.js";
import { isCutShort, subsetInWords } from "./subset.js";
import { startTheme } from "./theme.js";
import { showTicks } from "./ticks.js";
import { beatsView } from "./views/beats.js";
import { claimsView } from "./views/claims.js";
import { compareView } from "./views/compare.js";
import { heatView } from "./views/heat.js";
import { mapView } from "./views/map.js";
import { newView } from "./views/new.js";
import { papersView } from "./views/papers.js";
import { emptyState } from "./widgets.js";

// `create` returns the view's element, the keys of the state that it depends on, and its `update`. It may also return
// `mark`, which lights what the panel shows.
const VIEWS = new Map([
  ["map", { title: "Map", create: mapView }],
  ["claims", { title: "Claims", create: claimsView }],
  ["beats", { title: "Who beats whom", create: beatsView }],
  ["heat", { title: "Heat map", create: heatView }],
  ["papers", { title: "Papers", create: papersView }],
  ...(news ? [["new", { title: "New", create: newView }]] : []),
  ["compare", { title: "Compare", create: compareView }],
]);

const byId = (id) => document.getElementById(id);
const [stage, panel, tabs, search] = ["stage", "panel", "tabs", "search"].map(byId);
let [panelDrawn, lastChoice] = [];

/** Tells whether it now shows something else than before. */
function showView(name, state) {
  const entry = VIEWS.get(name);
  entry.view ??= entry.create();
  const { element, keys, update, mark } = entry.view;
  const wanted = JSON.stringify(keys.map((key) => state[key]));
  const [isOther, isStale] = [stage.firstChild !== element, entry.drawn !== wanted];
  if (isOther) fill(stage, element);
  if (isStale) update(state);
  entry.drawn = wanted;
  mark?.(state);
  return isOther || isStale;
}

/** The panel's title and content, or null when nothing is chosen. */
function chosen(state) {
  const keys = state.pair ? listed(state.pair) : [state.node, state.and];
  const pair = keys.map((key, at) => nodes.get(key) ?? (!at && state.pair && years.get(key)));
  if (pair.length === 2 && pair.every(Boolean))
    return [pair.map((node) => node.short).join(" and "), () => pairPanel(...pair)];
  if (!state.node) return null;
  const node = nodes.get(state.node);
  if (!node)
    return [
      "Not found",
      () => emptyState("Not in this page", "The address names a paper or thing that this page does not hold."),
    ];
  return [node.label, () => (isPaper(node) ? paperPanel(node, state.at) : entityPanel(node))];
}

const closing = (state) => (state.pair ? { pair: null } : NOTHING_CHOSEN);

function showPanel(name, state) {
  const [title, content] = chosen(state) ?? [];
  document.title = `${title ?? VIEWS.get(name).title} · GPU paper graph`;
  const wanted = JSON.stringify([name, state.node, state.and, state.pair, state.at, state.metric, state.hide]);
  if (panelDrawn === wanted) return;
  panelDrawn = wanted;
  panel.hidden = !content && name !== "map";
  panel.classList.toggle("sheet", name !== "map" || Boolean(state.pair || state.at));
  const close = h("a.button.icon.close", { ...to(closing(state)), "aria-label": "Close", title: "Close (Esc)" }, "×");
  fill(panel, content ? [close, content()] : name === "map" && summaryPanel());
  panel.scrollTop = 0;
}

/** Someone on a keyboard follows what they chose, and keeps their place when its control is drawn again or gone. */
function moveFocus(before, state) {
  const choice = [state.node, state.and, state.pair, state.at].join("");
  const [isFirst, hasChosen] = [lastChoice === undefined, choice !== lastChoice];
  lastChoice = choice;
  if (isFirst) return;
  const sameControl = !before.isConnected && byId(before.id);
  if (sameControl && !(hasChosen && choice)) sameControl.focus({ preventScroll: true });
  else if (hasChosen && choice) focusPanel(before);
  else if (hasChosen && !stage.contains(before)) focusView();
  else if (before === search || !before.isConnected) focusAnswer();
}

function show() {
  const place = enterStep();
  const state = current();
  const name = VIEWS.has(state.view) ? state.view : about.view;
  const focused = document.activeElement;
  for (const tab of tabs.children) {
    tab.href = hrefAfresh({ view: tab.dataset.view });
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  }
  holdingRow(() => showPanel(name, state));
  const isRedrawn = showView(name, state);
  showTicks();
  if (place) restorePlace(place);
  else if (isRedrawn && !stage.contains(byId(focused.id))) scrollToTop();
  moveFocus(focused, state);
}

startTheme(byId("theme"));
fill(byId("subset"), subsetInWords, isCutShort && " Reach the rest with kg view --until or --around.").hidden =
  !subsetInWords;
await document.fonts.load("1em Inter"); // The map measures its labels.
if (papers.length) {
  fill(
    tabs,
    [...VIEWS].map(([name, { title }]) => h("a", { "data-view": name }, title)),
  );
  addEventListener("hashchange", show);
  startKeyboard(() => go(closing(current())));
  show();
  startSearch(search, byId("hits"));
} else {
  const advice = ["Add some with ", h("code", "kg add FILE"), ", then run ", h("code", "kg view"), " again."];
  fill(stage, emptyState("No papers yet", advice));
}
document.body.dataset.ready = "true";
