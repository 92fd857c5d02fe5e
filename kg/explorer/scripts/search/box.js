// The search box and its list of hits.
import { counted, fill, h } from "../dom.js";
import { focusAnswer } from "../keyboard.js";
import { about } from "../library.js";
import { choosing, href, hrefAfresh } from "../state.js";
import { glyph } from "../widgets.js";
import { find } from "./find.js";

const SHOWN = 8;

function option(address, ...content) {
  return h("a", { role: "option", href: address, tabindex: -1 }, content);
}

/** Where a hit leads, its kind of glyph, and what it is. An author or a file with one paper leads to that paper. */
function describe({ sort, label, count, node, key, papers }) {
  if (sort === "entity")
    return [href(choosing(node)), node.kind, about.kinds[node.kind].singular, counted(count, "paper")];
  if (sort === "paper") return [href(choosing(node)), "paper", "Paper", node.year];
  if (sort === "group") return [hrefAfresh({ view: "papers", naming: key }), "paper", "Papers that name any of it"];
  const name = sort === "author" ? "Author" : "File";
  if (count === 1) return [href(choosing(papers[0])), "paper", name, papers[0].short];
  return [hrefAfresh({ view: "papers", [sort]: label }), "paper", name, counted(count, "paper")];
}

function hit(entry) {
  const [address, kind, ...detail] = describe(entry);
  return option(address, glyph(kind), h("span.clip", entry.label), h("small.clip", detail.filter(Boolean).join(" · ")));
}

export function startSearch(input, list) {
  let options = [];
  let chosen = 0;

  function choose(at) {
    chosen = (at + options.length) % options.length;
    options.forEach((each, place) => each.setAttribute("aria-selected", place === chosen));
    input.setAttribute("aria-activedescendant", options[chosen].id);
  }

  function show() {
    const query = input.value.trim();
    list.hidden = !query;
    if (!query) return;
    const hits = find(query).slice(0, SHOWN);
    options = [
      ...hits.map(hit),
      option(hrefAfresh({ view: "papers", words: query }), h("span.clip.muted", `Look for “${query}” in the papers`)),
    ];
    options.forEach((each, place) => (each.id = `hit-${place}`));
    fill(list, !hits.length && h("p", "Nothing here has that name."), options);
    choose(0);
  }

  input.addEventListener("input", show);
  input.addEventListener("focus", show);
  input.addEventListener("blur", () => (list.hidden = true));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (list.hidden || event.isComposing) return;
    if (event.key === "Enter") options[chosen].click();
    else if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the list open until the click lands.
  list.addEventListener("click", ({ target }) => {
    input.value = "";
    list.hidden = true;
    if (target.closest("a")?.href === location.href) focusAnswer();
  });
  show(); // A large page can be typed into before it is ready.
}
