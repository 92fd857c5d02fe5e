// The papers that are ticked for a comparison. They are no part of the history, so Back unticks none.
import { counted, fill, h } from "./dom.js";
import { nodes } from "./library.js";
import { current, go, toView } from "./state.js";
import { stored } from "./storage.js";

/** The views in which papers are ticked. In the others, the tab has their number. */
const LISTS = ["claims", "papers", "new"];
const kept = stored("sessionStorage", `ticks:${location.pathname}`, []);
const tray = document.getElementById("tray");
let ticked = kept.get().filter((id) => nodes.has(`paper/${id}`));

/** The state that compares them. */
const comparison = () => ({ view: "compare", papers: ticked.join("|") });

export function setTicks(ids) {
  kept.set((ticked = ids));
  showTicks();
}

export function showTicks() {
  for (const box of document.querySelectorAll("input.tick")) box.checked = ticked.includes(box.value);
  tray.hidden = !ticked.length || !LISTS.includes(current().view);
  fill(
    tray,
    h("span", `${counted(ticked.length, "paper")} ticked`),
    h("a.button.primary", toView(comparison()), "Compare"),
    h("button", { onclick: () => setTicks([]) }, "Clear"),
  );
  const tab = document.querySelector("#tabs [data-view=compare]");
  tab.dataset.count = ticked.length || "";
  tab.href = toView(comparison()).href;
}

function toggle({ target: { value, checked } }) {
  setTicks(checked ? [...ticked, value] : ticked.filter((id) => id !== value));
  if (current().view === "compare") go(comparison());
}

export const tickBox = (paper) =>
  h("input.tick", {
    type: "checkbox",
    value: paper.id,
    checked: ticked.includes(paper.id),
    title: "Tick to compare",
    "aria-label": `Compare ${paper.short}`,
    onchange: toggle,
  });
