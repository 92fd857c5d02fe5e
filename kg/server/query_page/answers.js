// An answer as the page shows it: { summary, content, buttons, isEmpty }.
import { counted, h } from "../shared/dom.js";
import { paged } from "../shared/paging.js";
import { download } from "../shared/saving.js";
import { tableButtons } from "../shared/spreadsheet.js";
import { explorerAddress, keyOf, linkNames } from "./links.js";
import { given } from "./page.js";

const ROWS_AT_ONCE = 500;
const CHARACTERS_SHOWN = 200_000;
const PROSE = 48;
const NUMERIC = /#(integer|decimal|double|float)$/;
const NUMBER = /^[-+]?[\d.]+(e[-+]?\d+)?$/i;

export const notice = (headline, text) => h("p.empty", h("strong", headline), text);

export const failure = (message) => ({
  summary: "Failed",
  content: h("pre.error", { role: "alert" }, message.trimEnd()),
});

const saveButton = (format, name, text) =>
  h("button", { onclick: () => download(name, new Blob([text])) }, `Save ${format}`);

export function fromTurtle(text) {
  const cut = text.length > CHARACTERS_SHOWN && "\n\n# Cut short here. The saved file has it all.";
  const isEmpty = !text.trim();
  const content = isEmpty ? notice("No triples") : h("pre", text.slice(0, CHARACTERS_SHOWN), cut);
  return { summary: "A graph", content, buttons: saveButton("Turtle", "answer.ttl", text), isEmpty };
}

export function fromResults(text) {
  const { head, results, boolean } = JSON.parse(text);
  const json = saveButton("JSON", "answer.json", text);
  if (!results)
    return { summary: String(boolean), content: notice(boolean ? "Yes" : "No"), buttons: json, isEmpty: !boolean };
  const rows = results.bindings.map((row) => head.vars.map((name) => (Object.hasOwn(row, name) ? row[name] : null)));
  const spreadsheetCell = (term) => (isNumber(term) ? { numeral: term.value } : textOf(term));
  return {
    summary: counted(rows.length, "row"),
    content: rows.length ? table(head.vars, rows) : notice("No rows", "Nothing in this library matches the query."),
    buttons: [tableButtons("answer", () => [head.vars, ...rows.map((row) => row.map(spreadsheetCell))]), json],
    // A count of nothing is one row.
    isEmpty: rows.length < 2 && rows.flat().every((term) => !term || term.value === "0"),
  };
}

const isNumber = (term) => NUMERIC.test(term?.datatype ?? "") && NUMBER.test(term.value);
const textOf = (term) =>
  term?.type === "triple" ? Object.values(term.value).map(textOf).join(" ") : (term?.value ?? "");

function table(columns, rows) {
  const classes = columns.map((_, at) => {
    if (rows.every((row) => !row[at] || isNumber(row[at]))) return "number";
    return rows.some((row) => row[at]?.type !== "uri" && textOf(row[at]).length > PROSE) && "prose";
  });
  const cell = (term, at) => {
    const isText = term?.type === "literal" && !term.datatype;
    return h("td", { class: classes[at], "data-name": columns[at], "data-text": isText && "" }, shown(term) || null);
  };
  const body = h("tbody");
  const more = paged(body, rows, (row) => h("tr", row.map(cell)), { first: ROWS_AT_ONCE, noun: "row" });
  linkNames(body);
  more?.addEventListener("click", () => linkNames(body));
  const heads = columns.map((name, at) => h("th", { class: classes[at] }, name));
  return [h("table", h("thead", h("tr", heads)), body), more];
}

function shown(term) {
  if (term?.type !== "uri") return textOf(term);
  const key = keyOf(term.value);
  return key ? h("a", { href: explorerAddress(key), title: term.value }, compact(term.value)) : compact(term.value);
}

/** In a form that can be pasted into a query. */
export function compact(iri) {
  for (const [prefix, namespace] of Object.entries(given.prefixes)) {
    const local = iri.slice(namespace.length);
    if (iri.startsWith(namespace) && /^\w([\w.%-]*[\w-])?$/.test(local)) return `${prefix}:${local}`;
  }
  return `<${iri}>`;
}
