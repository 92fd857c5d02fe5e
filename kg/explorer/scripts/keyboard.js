// The keys, and where the focus goes. Search, the view and the panel are each one key away.
import { ROWS, currentRow } from "./places.js";

const [stage, panel, search] = ["stage", "panel", "search"].map((id) => document.getElementById(id));
/** The link in the view from which the panel was opened. */
let opener;

const firstLink = (row) => row?.querySelector("a[href]:not([tabindex='-1'])");

export function focusPanel(from = document.activeElement) {
  if (from.matches(".view *")) opener = from;
  if (!panel.hidden) panel.focus({ preventScroll: true });
}

/** Where the reader left the view, else its first result. */
export function focusView() {
  const left = opener?.isConnected ? opener : document.getElementById(opener?.id);
  (left ?? firstLink(currentRow(stage)) ?? stage.querySelector(".label") ?? stage).focus({ preventScroll: true });
  opener = null;
}

/** What the address asks for: the panel if something is chosen, else the view. */
export const focusAnswer = () => (panel.querySelector(".close") ? focusPanel() : focusView());

function moveByRows(step) {
  const region = panel.contains(document.activeElement) ? panel : stage;
  const rows = [...region.querySelectorAll(ROWS)].filter(firstLink);
  const at = rows.findLastIndex((row) => row.contains(document.activeElement));
  const row = at < 0 ? (currentRow(region) ?? rows[0]) : rows[at + step];
  firstLink(row)?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

export function startKeyboard(closePanel) {
  const actions = new Map([
    ["/", () => search.focus()],
    ["v", () => focusView()],
    ["d", () => (focusPanel(), panel.scrollIntoView({ block: "nearest" }))],
    ["j", () => moveByRows(1)],
    ["k", () => moveByRows(-1)],
    ["Escape", closePanel],
  ]);
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const typing = target.matches("input:not([type=checkbox]), select") && (target.value || key !== "Escape");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !actions.has(key)) return;
    event.preventDefault();
    actions.get(key)();
  });
  for (const button of document.querySelectorAll(".skip button"))
    button.addEventListener("click", actions.get(button.ariaKeyShortcuts));
}
