// Papers side by side, as in `kg compare`. No figure is ranked.
import { unique } from "../collections.js";
import { counted, fill, h } from "../dom.js";
import { ROLES, linkChip } from "../evidence.js";
import { figureLine, figureWords, notFound } from "../figures.js";
import { labelOf, nodes, statementsOf } from "../library.js";
import { saveImageButton } from "../snapshot.js";
import { tableButtons } from "../spreadsheet.js";
import { listed, toView } from "../state.js";
import { setTicks, tickBox } from "../ticks.js";
import { emptyState, heading, hint, nodeLink, notShown } from "../widgets.js";
import { headToHead, sameRival, sharedNames } from "./in-common.js";

/** With less room than this for each paper and for the titles, they stand one below the other. */
const COLUMN_WIDTH = 220;
/** The roles of each row. The first names it. */
const ASPECTS = [
  ["usesHardware", "usesArchitecture"],
  ["usesFramework"],
  ["comparesWith"],
  ["evaluatedOn"],
  ["usesTechnique"],
  ["usesFeature"],
  ["usesNumberFormat"],
  ["limitedBy"],
];

// A row has a `title`, each paper's `cell` and its `words`, and perhaps the names that are `shared`.
// A row of figures also has `figuresOf`, and perhaps a `warning`.
function aspectRow(papers, relations) {
  const shared = sharedNames(papers, relations);
  const isShared = (link) => shared.some(([, links]) => links.includes(link));
  const linksOf = (paper) => statementsOf(paper, ...relations).sort((a, b) => isShared(b) - isShared(a));
  const chip = (link) => h("span", { class: isShared(link) && "shared" }, linkChip(link));
  return {
    title: ROLES[relations[0]][1],
    cell: (paper) => (linksOf(paper).length ? h("div.chips", linksOf(paper).map(chip)) : notFound()),
    words: (paper) => linksOf(paper).map((link) => link.text),
    shared: shared.map(([key]) => labelOf(key)).join(", "),
  };
}

const figureRow = ({ title, figuresOf, warning }, whenNone) => ({
  title,
  figuresOf,
  warning,
  cell: (paper) => (figuresOf(paper).length ? figuresOf(paper).map(figureLine) : whenNone?.()),
  words: (paper) => figuresOf(paper).map(figureWords),
});

/** `[title, rows]` for each part of the table. */
function parts(papers) {
  const headlines = { title: "Headline results", figuresOf: (paper) => paper.results.filter((each) => each.headline) };
  const aspects = ASPECTS.map((relations) => aspectRow(papers, relations));
  const found = aspects.filter((row) => papers.some((paper) => row.words(paper).length));
  return [
    [null, [figureRow(headlines, notFound), ...found]],
    ["Head to head", headToHead(papers).map((each) => figureRow(each))],
    [
      "Against the same rival: not ranked, since each has its own set-up",
      sameRival(papers).map((each) => figureRow(each)),
    ],
  ].filter(([, rows]) => rows.length);
}

function table(papers, content) {
  const head = (paper) =>
    h(
      "th",
      { scope: "col" },
      h("div.ticked", tickBox(paper), nodeLink(paper)),
      h("small", [paper.label !== paper.short && paper.label, paper.date, paper.id].filter(Boolean).join(" · ")),
      !paper.hasBody && h("small", "Only its abstract was read."),
    );
  const row = ({ title, cell, shared, warning }) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        title,
        shared && h("small.in-common", `In common: ${shared}`),
        warning && h("small", warning),
      ),
      papers.map((paper) => h("td", { "data-name": paper.short }, cell(paper))),
    );
  const part = ([title, rows]) =>
    h("tbody", title && h("tr.part", h("th", { colspan: papers.length + 1, scope: "rowgroup" }, title)), rows.map(row));
  return h("div.comparison", h("table", h("thead", h("tr", h("td"), papers.map(head))), content.map(part)));
}

function spreadsheetRows(papers, content) {
  const fact = (title, read) => [title, ...papers.map(read), null];
  const row = (part, { title, words, shared, warning }) => [
    [part ? `${part.split(":")[0]}: ${title}` : title, warning].filter(Boolean).join(". "),
    ...papers.map((paper) => words(paper).join("; ")),
    shared,
  ];
  return [
    ["", ...papers.map((paper) => paper.short), "In common"],
    fact("Title", (paper) => paper.label),
    fact("Id", (paper) => paper.id),
    fact("Date", (paper) => paper.date),
    fact("Link", (paper) => Object.values(paper.web ?? {})[0]),
    ...content.flatMap(([part, rows]) => rows.map((each) => row(part, each))),
  ];
}

export function compareView() {
  const element = h("div.view");
  let papers;

  function update(state) {
    const ids = unique(listed(state.papers));
    papers = ids.flatMap((id) => nodes.get(`paper/${id}`) ?? []);
    const content = parts(papers);
    const absent = ids.length - papers.length;
    const shown = content
      .flatMap(([, rows]) => rows)
      .flatMap((row) => (row.figuresOf ? papers.flatMap(row.figuresOf) : []));
    const inBodies = papers.flatMap((paper) => paper.results).filter((figure) => !shown.includes(figure)).length;
    const advice = h("p", "Tick two or more in Papers, in Claims or in a paper's panel.");
    fill(
      element,
      heading(
        papers.length > 1 ? `${counted(papers.length, "paper")} side by side` : "Compare papers",
        ["What several of them name is shaded. ", hint("Choose a name or a figure for its sentence.")],
        papers.length > 0 && [
          tableButtons("comparison", () => spreadsheetRows(papers, content)),
          saveImageButton("comparison"),
        ],
      ),
      papers.length > 0 && table(papers, content),
      papers.length < 2 &&
        emptyState("Tick papers to compare them", advice, h("a.button", toView({ view: "papers" }), "Papers")),
      notShown([
        [inBodies, `${counted(inBodies, "more figure")} from full texts`],
        [absent, `${counted(absent, "paper")} that this page does not hold`],
      ]),
    );
  }

  function fitWidth() {
    const isCrowded = element.clientWidth < COLUMN_WIDTH * (papers.length + 0.8);
    element.querySelector(".comparison")?.classList.toggle("stacked", isCrowded);
  }

  function mark() {
    if (papers.length) setTicks(papers.map((paper) => paper.id));
    fitWidth();
  }

  addEventListener("resize", fitWidth);
  return { element, keys: ["papers"], update, mark };
}
