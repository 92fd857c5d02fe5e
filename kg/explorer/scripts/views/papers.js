// Every paper, including those in which nothing was found, with filters on their text and links.
import { counted, fill, h, number } from "../dom.js";
import { linkChip } from "../evidence.js";
import { isGroupName, linkedBy, namedBy, namesCovering, news, papers, statementsOf } from "../library.js";
import { paged } from "../paging.js";
import { tableButtons } from "../spreadsheet.js";
import { hrefAfresh } from "../state.js";
import { tickBox } from "../ticks.js";
import { columnHeads, emptyState, hasWords, heading, nodeLink, wordFilter, wordsOf } from "../widgets.js";
import { YEAR, facetMenus, filterBar, isOfKind, narrowed } from "./facets.js";

const PAGE = 60;
const CHIPS = 4;
const NEW_PAPERS = new Set(news?.papers);

const named = (isWanted) => (paper) => namesCovering(namedBy(paper)).filter(isWanted);
const inRole = (relation) => (paper) => namesCovering(linkedBy(paper, relation));

const FACETS = {
  architecture: { name: "Architecture", valuesOf: named(isOfKind("architecture")) },
  card: { name: "Card", valuesOf: named(isOfKind("hardware")) },
  technique: { name: "Technique", valuesOf: named(isOfKind("technique")) },
  software: { name: "Built on", valuesOf: inRole("usesFramework") },
  baseline: { name: "Compared with", valuesOf: inRole("comparesWith") },
  workload: { name: "Workload", valuesOf: inRole("evaluatedOn") },
  year: { ...YEAR, valuesOf: (paper) => [paper.year] },
};
/** Search and other views set these, and they have a menu only then. */
const OCCASIONAL = {
  naming: { name: "Vendor or family", valuesOf: named(isGroupName) },
  author: { name: "Author", valuesOf: (paper) => paper.authors },
  file: { name: "File", valuesOf: (paper) => [paper.source] },
  added: {
    name: "Added",
    valuesOf: (paper) => [NEW_PAPERS.has(paper.id) && "latest"],
    label: () => "In the latest add",
  },
};
const KEYS = ["words", ...Object.keys({ ...FACETS, ...OCCASIONAL })];

function chips(links) {
  const rest = links.slice(CHIPS).map((link) => link.text);
  const more = rest.length > 0 && h("small", { title: rest.join(", ") }, `+${rest.length}`);
  return links.length > 0 && h("div.chips", links.slice(0, CHIPS).map(linkChip), more);
}

/** The sentence that holds most of the words, with them marked. */
function excerpt(paper, words) {
  const held = (sentence) => words.filter((word) => sentence.toLowerCase().includes(word)).length;
  const sentences = paper.texts.slice(1).flatMap((text) => text.split(/(?<=[.!?])\s+(?=\p{Lu})/u));
  const [best] = sentences.filter(held).sort((a, b) => held(b) - held(a));
  const anyWord = new RegExp(`(${words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|")})`, "i");
  return (
    best &&
    h(
      "blockquote",
      best.split(anyWord).map((part, at) => (at % 2 ? h("mark", part) : part)),
    )
  );
}

/** With no title, a paper's label says little, so its opening words follow. */
const opening = (paper) =>
  !paper.texts[0] && !paper.label.endsWith("…") && h("small.clip", paper.texts[1].slice(0, 200));

function table(found, words) {
  const dated = papers.some((paper) => paper.date);
  const columns = {
    Paper: "40%",
    ...(dated && { Date: "96px" }),
    Figures: "68px",
    "Ran on": "17%",
    "Techniques and software": "auto",
  };
  const row = (paper) =>
    h(
      "tr",
      h(
        "td",
        h(
          "div.ticked",
          tickBox(paper),
          h("div", nodeLink(paper, paper.label), (words.length > 0 && excerpt(paper, words)) || opening(paper)),
        ),
      ),
      dated && h("td.muted", paper.date),
      h("td", { "data-name": "Figures" }, paper.results.length || null),
      h("td", chips(statementsOf(paper, "usesHardware"))),
      h("td", chips(statementsOf(paper, "usesTechnique", "usesFramework"))),
    );
  const body = h("tbody");
  return [h("table.rows", columnHeads(columns), body), paged(body, found, row, { first: PAGE, noun: "paper" })];
}

function spreadsheetRows(found) {
  const roles = {
    cards: "usesHardware",
    frameworks: "usesFramework",
    baselines: "comparesWith",
    workloads: "evaluatedOn",
    techniques: "usesTechnique",
  };
  const row = (paper) => [
    ...[paper.label, paper.id, paper.date, paper.authors.join("; ")],
    ...Object.values(roles).map((relation) =>
      statementsOf(paper, relation)
        .map((link) => link.text)
        .join("; "),
    ),
    ...[paper.source, Object.values(paper.web ?? {})[0]],
  ];
  return [["paper", "paper_id", "date", "authors", ...Object.keys(roles), "file", "link"], ...found.map(row)];
}

function orderInWords(found) {
  const undated = found.filter((paper) => !paper.date).length;
  if (undated === found.length) return undated > 0 && "Their sources give no dates.";
  return undated ? `The newest first, and then the ${number(undated)} without a date.` : "The newest first.";
}

export function papersView() {
  const filter = wordFilter("words", "Words in the text");
  const [head, menus, results] = [h("div"), h("div.menus"), h("div.listing")];

  function update(state) {
    filter.sync(state);
    const textOf = (paper) => [paper.label, ...paper.authors, ...paper.identifiers, ...paper.texts].join(" ");
    const pool = papers.filter((paper) => hasWords(state.words, () => textOf(paper)));
    const facets = { ...Object.fromEntries(Object.entries(OCCASIONAL).filter(([key]) => state[key])), ...FACETS };
    const found = narrowed(pool, facets, state);
    const filtered = KEYS.some((key) => state[key]);
    const title = `${filtered ? `${number(found.length)} of ` : ""}${counted(papers.length, "paper")}`;
    const onlyQuoted = state.words && papers.some((paper) => paper.hasBody);
    fill(
      head,
      heading(
        title,
        [
          orderInWords(found),
          onlyQuoted && " Of a full text, only the quoted sentences are searched: kg search reads all.",
        ],
        found.length > 0 && tableButtons("papers", () => spreadsheetRows(found)),
      ),
    );
    fill(
      menus,
      facetMenus(pool, facets, state),
      filtered && h("a", { href: hrefAfresh({ view: "papers" }) }, "Clear filters"),
    );
    fill(
      results,
      found.length
        ? table(found, wordsOf(state.words))
        : emptyState("No paper passes these filters", "Try fewer, or shorter words."),
    );
  }

  return { element: h("div.view", head, filterBar(filter.input, menus), results), keys: KEYS, update };
}
