// The reader's place at each step of the history: how far each list was opened, and how far it was scrolled.
import { extendLists, listLengths } from "./paging.js";
import { stored } from "./storage.js";

const MOST_KEPT = 200;
const [stage, panel] = ["stage", "panel"].map((id) => document.getElementById(id));
const kept = stored("sessionStorage", "places", []);
const places = new Map(kept.get());
/** The step that is on screen. The history has moved on by the time that the page hears of it. */
let shown;

/** On a narrow screen the window scrolls, and on a wide one the view. */
const scrollers = () => [document.scrollingElement, stage.firstChild, panel];

function rememberPlace() {
  if (!shown) return;
  const scrolled = scrollers().map((each) => [each.scrollLeft, each.scrollTop]);
  places.set(shown.step, { lengths: [stage, panel].map(listLengths), scrolled });
}

/** Call this before drawing a step. It returns the place that the reader had there, unless the step is new. */
export function enterStep() {
  rememberPlace();
  if (!history.state?.step) history.replaceState({ step: `${Date.now()}-${Math.random()}` }, "");
  shown = { step: history.state.step, address: location.href };
  return places.get(shown.step);
}

export function restorePlace({ lengths, scrolled }) {
  [stage, panel].forEach((region, at) => extendLists(region, lengths[at]));
  scrollers().forEach((each, at) => each.scrollTo(...scrolled[at]));
}

export const scrollToTop = () => [document.scrollingElement, stage.firstChild].forEach((each) => each.scrollTo(0, 0));

export const ROWS = "tbody tr, .entry, .contest";

/** The row in use, else the first in sight. */
export function currentRow(region) {
  const rows = [...region.querySelectorAll(ROWS)];
  const top = Math.max(region.getBoundingClientRect().top, 0);
  const inSight = rows.filter((row) => {
    const box = row.getBoundingClientRect();
    return box.bottom > top + 40 && box.top < innerHeight;
  });
  return inSight.findLast((row) => row.contains(document.activeElement)) ?? inSight[0];
}

/** Does something that makes the view wider or narrower, and keeps its current row where it is on screen. */
export function holdingRow(change) {
  const row = currentRow(stage);
  const top = row?.getBoundingClientRect().top;
  change();
  if (row?.isConnected) stage.firstChild.scrollBy(0, row.getBoundingClientRect().top - top);
}

history.scrollRestoration = "manual";
// A link to the address that is shown replaces its step with a blank one.
addEventListener("popstate", () => {
  if (!history.state && location.href === shown?.address) history.replaceState({ step: shown.step }, "");
});
addEventListener("pagehide", () => {
  rememberPlace();
  kept.set([...places].slice(-MOST_KEPT));
});
