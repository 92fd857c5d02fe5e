// Rows for a spreadsheet, on the clipboard or in a file. The query page of `kg serve` shares this file.
// The first row is the header. A cell is text, a number, a boolean, null, or `{ numeral }` for a number as written.
import { counted, h } from "./dom.js";
import { copy, download, toast } from "./saving.js";

const ARXIV_ID = /^\d{4}\.\d{4,5}$/;
/** Tells Excel and LibreOffice that "2-4" is no date. */
const AS_TEXT = ` style="mso-number-format:'\\@'" sdnum="1033;0;@"`;

/**
 * As `spreadsheet_cell` in kg/escaping.py: no control code, and nothing that runs as a formula. An arXiv id gets its
 * prefix, since a spreadsheet would make the number 2401.0001 of 2401.00010.
 */
function written(cell) {
  if (typeof cell !== "string") return String(cell?.numeral ?? cell ?? "");
  if (ARXIV_ID.test(cell)) return `arXiv:${cell}`;
  const printable = cell.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, "\ufffd");
  return /^(\t|\s*[=+\-@])/.test(printable) ? `'${printable}` : printable;
}

const quoted = (text, special) => (special.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

const csv = (rows) => rows.map((row) => `${row.map((cell) => quoted(written(cell), /[",\n\t]/))}\r\n`).join("");

function tsv(rows) {
  const field = (cell) => quoted(written(cell).replace(/[\t\n]+/g, " "), /^"/);
  return rows.map((row) => `${row.map(field).join("\t")}\n`).join("");
}

function html([header, ...body]) {
  const escaped = (cell) => written(cell).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const row = (tag, cells) =>
    `<tr>${cells.map((cell) => `<${tag}${typeof cell === "string" ? AS_TEXT : ""}>${escaped(cell)}</${tag}>`).join("")}</tr>`;
  return `<meta charset="utf-8"><table>${row("th", header)}${body.map((cells) => row("td", cells)).join("")}</table>`;
}

// The byte order mark makes Excel read "×" as it is.
const save = (name, rows) => download(`${name}.csv`, new Blob(["\ufeff", csv(rows)], { type: "text/csv" }));

function copyTable(name, rows) {
  if (copy({ "text/plain": tsv(rows), "text/html": html(rows) })) {
    toast(`Copied ${counted(rows.length - 1, "row")}`);
  } else {
    save(name, rows);
    toast("The browser refused the clipboard, so the table was saved as a file");
  }
}

/** `rowsOf()` is called only on a click. */
export const tableButtons = (name, rowsOf) => [
  h("button", { onclick: () => copyTable(name, rowsOf()), title: "Paste it into a spreadsheet" }, "Copy table"),
  h("button", { onclick: () => save(name, rowsOf()) }, "Save CSV"),
];
