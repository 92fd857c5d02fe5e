// The heat map: which techniques appear with which architectures. A cell opens its papers.
import { alphabetically, commonest, groupBy } from "../collections.js";
import { counted, fill, h, number } from "../dom.js";
import { excludeEachOther, ofKind, papers, years } from "../library.js";
import { saveImageButton } from "../snapshot.js";
import { NOTHING_CHOSEN, to } from "../state.js";
import { emptyState, heading, hint, menu, nodeLink, notShown } from "../widgets.js";

const MAX_ROWS = 24;
const MAX_COLUMNS = 16;
/** A share of fewer papers than this is too rough to set the scale of the colours. */
const SOLID = 20;

const subjects = (kind) => (paper) => paper.subjects.filter(ofKind(kind));

// The first of each is the default.
const ROWS = new Map([
  ["", ["Techniques", (entity) => entity.kind === "technique" && entity.core]],
  ["finer", ["Finer techniques", (entity) => entity.kind === "technique" && !entity.core && entity.links.length > 0]],
  ["bottleneck", ["Bottlenecks", ofKind("bottleneck")]],
  ["software", ["Software", ofKind("software")]],
  ["feature", ["Hardware features", ofKind("feature")]],
  ["format", ["Number formats", ofKind("format")]],
  ["workload", ["Workloads", ofKind("workload")]],
  ["architecture", ["Architectures", ofKind("architecture")]],
  ["card", ["Cards", ofKind("hardware")]],
]);
// Each has its name, what a paper needs to be counted, and a paper's columns.
const COLUMNS = new Map([
  ["", ["architecture", "in which an architecture was found", subjects("architecture")]],
  ["card", ["card", "in which a card was found", subjects("hardware")]],
  ["year", ["year", "that have a date", (paper) => (paper.year ? [years.get(paper.year)] : [])]],
]);

const isYear = ofKind("year");

/** Columns by vendor, the largest vendor first, and then by year. */
function byVendor(columns) {
  const vendors = [...groupBy(columns, (column) => [isYear(column) ? "" : (column.vendor ?? "Other")])];
  for (const [, group] of vendors)
    group.sort((a, b) => (a.specs?.year ?? 9999) - (b.specs?.year ?? 9999) || alphabetically(a.short, b.short));
  return vendors;
}

const columnTitle = (entity) => entity.short.replace(/ architecture$/, "").replace(/ (?=\d$)/, "\u00a0");

function table(rows, vendors, columnsOf, asShare) {
  const columns = vendors.flatMap(([, group]) => group);
  const counts = rows.map(([entity, group]) =>
    groupBy(group, (paper) => columnsOf(paper).filter((column) => !excludeEachOther(entity, column))),
  );
  const count = (row, column) => counts[row].get(column)?.length ?? 0;
  const measure = (row, column) => count(row, column) / (asShare ? column.papers.length : 1);
  const highestOf = (some) => Math.max(0, ...rows.flatMap((_, row) => some.map((column) => measure(row, column))));
  const highest = highestOf(columns.filter((column) => asShare && column.papers.length >= SOLID)) || highestOf(columns);

  function cell(entity, row, column) {
    if (!count(row, column)) return h("td", h("span"));
    // Pale and deep cells are kept apart, since no text colour reads well on the shades between.
    const share = Math.min(measure(row, column) / highest, 1) ** 0.75;
    const strong = share > 0.6;
    const pair = `${column.key}|${entity.key}`;
    const label = `${entity.short} ${isYear(column) ? "in" : "on"} ${column.short}: ${number(count(row, column))} of ${counted(column.papers.length, "paper")}`;
    const look = { class: strong && "strong", style: `--level: ${strong ? 0.55 + 0.45 * share : 0.85 * share}` };
    const text = asShare ? `${Math.round(100 * measure(row, column)) || "<1"}%` : number(count(row, column));
    return h(
      "td",
      h(
        "a",
        {
          ...to({ ...NOTHING_CHOSEN, pair }),
          ...look,
          "data-pair": pair,
          "data-name": columnTitle(column),
          title: label,
          "aria-label": label,
        },
        text,
      ),
    );
  }

  return h(
    "table.heat",
    h(
      "thead",
      !isYear(columns[0]) &&
        h(
          "tr",
          h("td"),
          vendors.map(([vendor, group]) =>
            h("th.vendor", { colspan: group.length, scope: "colgroup" }, h("span", vendor)),
          ),
        ),
      h(
        "tr",
        h("td"),
        columns.map((entity) =>
          h(
            "th",
            { scope: "col" },
            isYear(entity) ? h("b", entity.short) : nodeLink(entity, columnTitle(entity)),
            h("small", number(entity.papers.length)),
          ),
        ),
      ),
    ),
    h(
      "tbody",
      rows.map(([entity, group], row) =>
        h(
          "tr",
          h("th", { scope: "row" }, nodeLink(entity), h("small", number(group.length))),
          columns.map((column) => cell(entity, row, column)),
        ),
      ),
    ),
  );
}

export function heatView() {
  const element = h("div.view");

  function update(state) {
    const [rowName, isRow] = ROWS.get(state.rows) ?? ROWS.get("");
    const [columnName, condition, columnsOf] = COLUMNS.get(state.columns) ?? COLUMNS.get("");
    const placed = papers.filter((paper) => columnsOf(paper).length);
    const rows = commonest(placed, (paper) => paper.subjects.filter(isRow));
    const columns = commonest(placed, columnsOf);
    if (state.columns === "year") columns.sort(([a], [b]) => b.key - a.key);
    const asShare = state.cells === "share";
    const shownRows = state.all ? rows : rows.slice(0, MAX_ROWS);
    const shownColumns = (state.all ? columns : columns.slice(0, MAX_COLUMNS)).map(([entity]) => entity);
    const [rowsLeft, columnsLeft] = [rows.length - shownRows.length, columns.length - shownColumns.length];
    const options = (choices, prefix = "") => [...choices].map(([key, [name]]) => [key, prefix + name]);
    fill(
      element,
      heading(
        `${rowName} by ${columnName}`,
        [
          placed.length < papers.length
            ? `From the ${number(placed.length)} of ${counted(papers.length, "paper")} ${condition}. `
            : `From ${counted(papers.length, "paper")}. `,
          asShare
            ? "A cell is a share of its column's papers. "
            : "A cell counts papers that involve both, perhaps in different experiments. ",
          hint("Choose a cell to read its papers."),
        ],
        rows.length > 0 && saveImageButton("heat-map"),
      ),
      h(
        "div.toolbar.axes",
        menu("rows", "Rows", options(ROWS), state, NOTHING_CHOSEN),
        menu("columns", "Columns", options(COLUMNS, "By "), state, NOTHING_CHOSEN),
        menu(
          "cells",
          "Cells",
          [
            ["", "Papers"],
            ["share", "Share of column"],
          ],
          state,
        ),
      ),
      rows.length
        ? table(shownRows, byVendor(shownColumns), columnsOf, asShare)
        : emptyState(
            "Nothing to cross",
            `In no paper here were both its ${columnName} and any ${rowName.toLowerCase()} found.`,
          ),
      notShown(
        [
          [rowsLeft, counted(rowsLeft, "rarer row")],
          [columnsLeft, counted(columnsLeft, state.columns === "year" ? "earlier year" : "rarer column")],
        ],
        h("a", to({ all: "yes" }), "Show all"),
      ),
    );
  }

  function mark(state) {
    for (const cell of element.querySelectorAll("[data-pair]"))
      cell.ariaCurrent = cell.dataset.pair === state.pair ? "true" : null;
  }

  return { element, keys: ["rows", "columns", "cells", "all"], update, mark };
}
