// Long lists, shown a part at a time.
import { counted, fill, h } from "./dom.js";

/** For the element of each list: how many items it shows, and how to show more. */
const lists = new WeakMap();

/**
 * Fills `parent` with the first items, and returns a button that adds more, or null if that was all. A saved image
 * has the button's `data-caption` in its place.
 */
export function paged(parent, items, draw, { first, step = first, noun }) {
  const list = { shown: 0, extendTo };
  const button = h("button.more", { onclick: () => showMore() });
  function extendTo(count) {
    parent.append(...items.slice(list.shown, count).flatMap((item, at) => draw(item, list.shown + at)));
    list.shown = Math.max(list.shown, count);
    const left = counted(items.length - list.shown, noun);
    button.hidden = list.shown >= items.length;
    button.dataset.caption = button.hidden ? "" : `Not shown: ${left}.`;
    fill(button, list.shown ? `Show more (${left} left)` : `Show ${left}`);
  }
  function showMore() {
    const before = parent.childElementCount;
    extendTo(list.shown + step);
    parent.children[before].querySelector("a")?.focus({ preventScroll: true });
  }
  lists.set(parent, list);
  parent.dataset.paged = "";
  extendTo(first);
  return button.hidden ? null : button;
}

export function pagedList(items, draw, { first = 5, step = 25, noun = "paper" } = {}) {
  const list = h("ul");
  return [list, paged(list, items, draw, { first, step, noun })];
}

const listsIn = (region) => [...region.querySelectorAll("[data-paged]")].map((parent) => lists.get(parent));

export const listLengths = (region) => listsIn(region).map((list) => list.shown);

export const extendLists = (region, lengths) => listsIn(region).forEach((list, at) => list.extendTo(lengths[at] ?? 0));
