// Where the terms of an answer lead in the explorer. Saved queries give names and ids, so those are looked up.
import { unique } from "../shared/collections.js";
import { fill, h, joined } from "../shared/dom.js";
import { endpoint, given, hash, post } from "./page.js";

const LONGEST_NAME = 300;
/** A column of one of these names holds papers. */
const OF_PAPERS = /^(id|title|paper|introduced_in)$/;

/** The explorer's key for a paper or an entity, or for the paper of a figure or a quote. */
export function keyOf(iri) {
  const [folder, ...rest] = iri.startsWith(given.base) ? iri.slice(given.base.length).split("/") : [];
  if (!rest.length) return null;
  const path = folder === "entity" ? rest.join("/") : `paper/${rest[0]}`;
  return new URLSearchParams(`key=${path}`).get("key");
}

export const explorerAddress = (node) => `./${hash({ node })}`;

/** For each of these texts that is a label or a paper's id, the keys of all that has it. */
async function lookUp(texts) {
  const values = `VALUES ?text { ${unique(texts)
    .map((text) => JSON.stringify(text))
    .join(" ")} }`;
  const query = `SELECT * { { ${values} ?node rdfs:label ?text } UNION { ${values} ?node kg:id ?text } }`;
  const reply = await post(endpoint, query).catch(() => null);
  const found = new Map();
  for (const { text, node } of reply?.ok ? (await reply.json()).results.bindings : []) {
    const key = keyOf(node.value);
    if (key) found.set(text.value, unique([...(found.get(text.value) ?? []), key]));
  }
  return found;
}

/** The one of `keys` that a cell means, going by its column and by the papers in its row, or nothing if that is open. */
function meant(keys, column, papersInRow) {
  const preferences = [
    (key) => key.startsWith("paper/") === OF_PAPERS.test(column),
    (key) => key.startsWith(`${column}/`),
    (key) => papersInRow.includes(key),
    (key) => !key.startsWith("system/"),
    (key) => papersInRow.some((paper) => key.startsWith(`system/${paper.slice("paper/".length)}/`)),
  ];
  const left = preferences.reduce((some, isBetter) => (some.some(isBetter) ? some.filter(isBetter) : some), keys);
  return left.length === 1 ? left[0] : null;
}

/** Makes links of the names and ids in the cells of a table that have `data-text`. Without an answer, they stay text. */
export async function linkNames(body) {
  const cells = [...body.querySelectorAll("[data-text]")].filter((cell) => cell.textContent.length <= LONGEST_NAME);
  cells.forEach((cell) => delete cell.dataset.text);
  // Saved queries join several names with a semicolon.
  const found = await lookUp(cells.flatMap(({ textContent }) => [textContent, ...textContent.split("; ")]));
  const papersIn = (row) =>
    [...row.cells]
      .map((cell) => meant(found.get(cell.textContent) ?? [], cell.dataset.name, []))
      .filter((key) => key?.startsWith("paper/"));
  for (const cell of cells) {
    const names = found.has(cell.textContent) ? [cell.textContent] : cell.textContent.split("; ");
    const link = (name) => {
      const key = found.has(name) && meant(found.get(name), cell.dataset.name, papersIn(cell.parentElement));
      return key ? h("a", { href: explorerAddress(key) }, name) : name;
    };
    if (names.some((name) => found.has(name))) fill(cell, joined(names.map(link), "; "));
  }
}
