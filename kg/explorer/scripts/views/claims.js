// The table of figures.
import { unique } from "../collections.js";
import { counted, fill, h, number } from "../dom.js";
import { cardLinks, figureLink, figureQuote, nameLinks, rivalsOf } from "../figures.js";
import { about, claimFields, claims, results } from "../library.js";
import { paged } from "../paging.js";
import { saveImageButton } from "../snapshot.js";
import { tableButtons } from "../spreadsheet.js";
import { hrefAfresh, to } from "../state.js";
import { tickBox } from "../ticks.js";
import { checkbox, columnHeads, emptyState, heading, nodeLink, notShown, wordFilter } from "../widgets.js";
import { facetMenus, filterBar, narrowed } from "./facets.js";
import { figureRows } from "./figure-columns.js";
import { FACETS, FILTERS, candidates, isCardAssumed, leading, listedFigures } from "./figure-filters.js";
import { groupTitle, isSortable, names, sorted } from "./figure-order.js";

const PAGE = 50;
/** These stand in the cell of the metric. Any other field with a heading has a column. */
const WITH_METRIC = ["metric", "measure", "scope"];
const FIELDS = claimFields.filter((field) => field.heading && !WITH_METRIC.includes(field.key));
const DATED = results.some((claim) => claim.paper.date);

/** A column that no row fills gives its room to the sentences. That no card was found is said, though. */
function filledFields(found) {
  const isFilled = ({ key, holdsEntities }) => found.some((claim) => (holdsEntities ? claim[key].length : claim[key]));
  return FIELDS.filter((field) => field.key === "card" || isFilled(field));
}

const columnWidths = (fields) => ({
  Paper: "12%",
  ...(DATED && { Year: "52px" }),
  Figure: "116px",
  Metric: "100px",
  Against: "10%",
  ...Object.fromEntries(fields.map((field) => [field.heading, field.holdsEntities ? "8%" : "58px"])),
  Sentence: "auto",
});

function sortingHead(name, order) {
  const column = name.toLowerCase();
  if (!isSortable(column)) return [{}, name];
  const [first, second] = ["figure", "year", "gpus"].includes(column) ? [`-${column}`, column] : [column, `-${column}`];
  const direction = order === column ? "ascending" : order === `-${column}` && "descending";
  const link = h("a", { id: `sort-${column}`, ...to({ sort: order === first ? second : first }) }, name);
  return [{ "aria-sort": direction }, link];
}

function row(claim, fields) {
  const { paper, possibleCards } = claim;
  const cell = (name, ...content) => h("td", { "data-name": name }, content);
  const aside = (...parts) => parts.some(Boolean) && h("small", unique(parts.filter(Boolean)).join(", "));
  const cards = [cardLinks(claim), aside(possibleCards.length && `paper uses ${names(possibleCards)}`)];
  const content = ({ key, holdsEntities }) =>
    key === "card" ? cards : holdsEntities ? nameLinks(claim[key]) : claim[key]?.toString();
  return h(
    "tr",
    h("td", h("div.ticked", tickBox(paper), nodeLink(paper))),
    DATED && h("td.muted", paper.year),
    h("td", figureLink(claim)),
    cell("Metric", claim.metric, aside(claim.measure !== claim.metric && claim.measure, claim.scope)),
    cell("Against", rivalsOf(claim), aside(...claim.against.map((rival) => about.rivalKinds[rival.kinds.at(-1)]))),
    fields.map((field) => cell(field.heading, content(field))),
    h("td", figureQuote(claim)),
  );
}

function table(found, state) {
  const fields = filledFields(found);
  const columns = columnWidths(fields);
  function groupedRow(claim, at) {
    const title = groupTitle(claim, state);
    if (!title || (at && groupTitle(found[at - 1], state) === title)) return row(claim, fields);
    return [h("tr", h("th", { colspan: Object.keys(columns).length, scope: "rowgroup" }, title)), row(claim, fields)];
  }
  const body = h("tbody");
  const head = columnHeads(columns, (name) => sortingHead(name, state.sort));
  return [h("table.rows", head, body), paged(body, found, groupedRow, { first: PAGE, noun: "row" })];
}

function title(found, state) {
  const isFiltered = FILTERS.some((key) => state[key]);
  const all = (state.absolute ? results : claims).length;
  const papers = counted(unique(found.map((claim) => claim.paper)).length, "paper");
  return `${isFiltered || found.length < all ? `${number(found.length)} of ` : ""}${counted(all, state.absolute ? "figure" : "claim")}, from ${papers}`;
}

function caption(found, state) {
  const assumed = found.filter((claim) => isCardAssumed(claim, state)).length;
  return [
    "As the authors state them. Set-ups differ, so figures are ranked only against one rival on one card.",
    assumed > 0 && ` For ${number(assumed)} of these no card was found, but their paper uses such a one.`,
  ];
}

function nothing(state, clearFilters) {
  if ((state.absolute ? results : claims).length)
    return emptyState(
      "No claim passes these filters",
      h("p", "For many figures, no card or rival was found."),
      clearFilters,
    );
  return emptyState("No numeric claims", "No relative result, such as “2× faster than cuBLAS”, was found.");
}

export function claimsView() {
  const filter = wordFilter("words", "Words in the sentence");
  const [head, menus, listing] = [h("div"), h("div.menus"), h("div.listing")];

  function update(state) {
    filter.sync(state);
    const pool = candidates(state);
    const fitting = narrowed(pool, FACETS, state);
    const found = sorted(leading(fitting, state), state);
    const inBodies = fitting.length - leading(fitting, { ...state, all: null }).length;
    const absolute = listedFigures({ ...state, absolute: "yes" }).filter((figure) => !figure.outcome).length;
    const unfiltered = { view: "claims", metric: null, sort: state.sort, absolute: state.absolute, all: state.all };
    const clear = (selector) => h(selector, { href: hrefAfresh(unfiltered) }, "Clear filters");
    const buttons = found.length > 0 && [tableButtons("claims", () => figureRows(found)), saveImageButton("claims")];
    fill(head, heading(title(found, state), caption(found, state), buttons));
    fill(
      menus,
      facetMenus(pool, FACETS, state, leading),
      checkbox("stated", "Card found", "Leave out figures for which no card was found", state),
      results.length > claims.length &&
        checkbox("absolute", `Absolute figures (${number(absolute)})`, "Also list such as 40 ms or 11 GB", state),
      (inBodies > 0 || state.all) &&
        checkbox("all", `More from full texts (${number(inBodies)})`, "Not only each paper's headline figures", state),
      FILTERS.some((key) => state[key]) && clear("a"),
    );
    const heldBack = fitting.length - found.length;
    fill(
      listing,
      found.length ? table(found, state) : nothing(state, clear("a.button")),
      notShown(
        [[heldBack, `${counted(heldBack, "more figure")} from full texts`]],
        h("a", to({ all: "yes" }), "Show them"),
      ),
    );
  }

  return {
    element: h("div.view", head, filterBar(filter.input, menus), listing),
    keys: [...FILTERS, "sort", "absolute", "all"],
    update,
  };
}
