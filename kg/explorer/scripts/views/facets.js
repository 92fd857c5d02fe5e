// Menus that narrow a table. A facet has a `name`, and `valuesOf(item, state)`, which lists an item's values. It may
// have a `label` for a value, and an `order` of values. Otherwise the commonest come first.
import { commonest, unique } from "../collections.js";
import { h, number } from "../dom.js";
import { labelOf } from "../library.js";
import { menu } from "../widgets.js";

export const isOfKind = (kind) => (key) => key.startsWith(`${kind}/`);

export const YEAR = { name: "Year", order: (a, b) => b - a };

/** The items that pass every facet that the state sets. */
export function narrowed(items, facets, state) {
  const active = Object.entries(facets).filter(([key]) => state[key]);
  return items.filter((item) => active.every(([key, { valuesOf }]) => valuesOf(item, state).includes(state[key])));
}

/** One menu for each facet. Each choice says how many rows it gives: those of its items that `listed` keeps. */
export function facetMenus(items, facets, state, listed = (group) => group) {
  return Object.entries(facets).map(([key, { name, valuesOf, label = labelOf, order }]) => {
    const others = narrowed(items, facets, { ...state, [key]: null });
    const groups = commonest(others, (item) => unique(valuesOf(item, state)).filter(Boolean));
    if (order) groups.sort(([a], [b]) => order(a, b));
    if (state[key] && !groups.some(([value]) => value === state[key])) groups.push([state[key], []]);
    const count = (value, group) => number(listed(group, { ...state, [key]: value }).length);
    const options = groups.map(([value, group]) => [value, `${label(value)} (${count(value, group)})`]);
    const select = menu(key, name, [["", name], ...options], state);
    // "vLLM" alone could be the rival, or what the paper is built on.
    const [chosen] = select.selectedOptions;
    if (state[key]) chosen.label = `${name}: ${chosen.text}`;
    return Object.assign(select, { disabled: !options.length });
  });
}

/** The words box and the menus. On a narrow screen, the menus that are not set wait behind a button. */
export function filterBar(input, menus) {
  const onclick = () => (unfold.ariaExpanded = String(unfold.ariaExpanded !== "true"));
  const unfold = h("button.unfold", { onclick, "aria-expanded": "false" }, "Filters");
  return h("div.toolbar", input, unfold, menus);
}
