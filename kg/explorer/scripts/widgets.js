// Small pieces that views and panels share.
import { h, number } from "./dom.js";
import { about } from "./library.js";
import { choosing, go, to } from "./state.js";

// The shapes that vis-network draws, in a 12 × 12 box.
const OUTLINES = {
  dot: "M1 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  square: "M1.5 1.5h9v9h-9z",
  diamond: "M6 0l6 6-6 6-6-6z",
  triangle: "M6 .8l6 10H0z",
  triangleDown: "M6 11.2l6-10H0z",
  hexagon: "M.3 6l2.85-5h5.7l2.85 5-2.85 5h-5.7z",
  star: "M6 0l1.8 3.9 4.2.5-3.1 2.9.8 4.2L6 9.4l-3.7 2.1.8-4.2L0 4.4l4.2-.5z",
};

export function glyph(kind) {
  const { shape, colour } = about.kinds[kind];
  return h(
    "svg.glyph",
    { viewBox: "0 0 12 12", "aria-hidden": "true" },
    h("path", { d: OUTLINES[shape], fill: colour }),
  );
}

/** With `at`, the key of one of a paper's findings, it leads to that quote. */
export const nodeLink = (node, text = node.short, at) => h("a", { ...to(choosing(node, at)), title: node.label }, text);

export const chip = (entity, changes = choosing(entity), { count, text = entity.short } = {}) =>
  h(
    "a.chip",
    { ...to(changes), title: entity.label },
    glyph(entity.kind),
    h("span.clip", text),
    count && h("small", number(count)),
  );

export const heading = (title, text, ...actions) =>
  h("header.heading", h("div", h("h2", title), h("p", text)), h("div.buttons", actions));

export const subheading = (title, text) => h("h3.subheading", title, text && h("span", text));

/** What a view leaves out. Each part is `[count, words]`, and one that counts nothing is left out itself. */
export function notShown(parts, ...more) {
  const listed = parts.filter(([count]) => count > 0).map(([, words]) => words);
  return listed.length > 0 && h("p.footnote", `Not shown: ${listed.join("; ")}. `, more);
}

/** Advice on using the page, which a saved image leaves out. */
export const hint = (text) => h("span.hint", text);

export const emptyState = (title, ...text) => h("div.empty", h("strong", title), text);

export const section = (title, count, ...body) =>
  h("section", h("h3", title, count != null && h("span", number(count))), body);

export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.filter(([, value]) => value).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

/** `columns` maps each name to a width. `describe` may give a head other attributes and content. */
export function columnHeads(columns, describe = (name) => [{}, name]) {
  const heads = Object.entries(columns).map(([name, width]) => {
    const [attributes, content] = describe(name);
    return h("th", { scope: "col", style: `width: ${width}`, ...attributes }, content);
  });
  return h("thead", h("tr", heads));
}

/** A menu bound to one key of the state. `options` are `[value, text]`; the first has the empty value. */
export function menu(key, name, options, state, alsoChange = {}) {
  const value = state[key] ?? "";
  const all = options.some(([each]) => each === value) ? options : [...options, [value, value]];
  return h(
    "select",
    {
      id: `menu-${key}`,
      class: value && "set",
      "aria-label": name,
      onchange: (event) => go({ [key]: event.target.value, ...alsoChange }),
    },
    all.map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
  );
}

/** A check box bound to one key of the state. */
export function checkbox(key, label, title, state) {
  const onchange = (event) => go({ [key]: event.target.checked && "yes" });
  return h(
    "label",
    { title },
    h("input", { id: key, type: "checkbox", checked: Boolean(state[key]), onchange }),
    label,
  );
}

export const wordsOf = (typed = "") => typed.toLowerCase().split(/\s+/).filter(Boolean);

/** Whether a text has all the typed words. `textOf` is called only if there are any. */
export function hasWords(typed, textOf) {
  const text = typed && textOf().toLowerCase();
  return !typed || wordsOf(typed).every((word) => text.includes(word));
}

/** A text box bound to one key of the state. It is made once, so that typing is never interrupted. */
export function wordFilter(key, placeholder) {
  const input = h("input", {
    id: key,
    type: "text",
    placeholder,
    "aria-label": placeholder,
    oninput: () => go({ [key]: input.value }, { replace: true }),
  });
  function sync(state) {
    if (document.activeElement !== input || !state[key]) input.value = state[key] ?? "";
  }
  return { input, sync };
}
