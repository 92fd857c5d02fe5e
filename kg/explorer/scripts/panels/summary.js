// The panel beside the opening map: what the library holds most of.
import { commonest, unique } from "../collections.js";
import { counted, h, number } from "../dom.js";
import { about, cardsOf, claims, linkedBy, papers, years } from "../library.js";
import { choosing, to } from "../state.js";
import { facts, section } from "../widgets.js";

const ROWS = 5;

const withFamilies = (named) => unique(named.flatMap((entity) => entity.lineage));

const RANKINGS = [
  ["Cards they ran on", (paper) => linkedBy(paper, "usesHardware")],
  ["Techniques they use", (paper) => paper.subjects.filter((entity) => entity.kind === "technique" && entity.core)],
  ["What they compare with", (paper) => withFamilies(linkedBy(paper, "comparesWith"))],
  ["What they build on", (paper) => withFamilies(linkedBy(paper, "usesFramework"))],
  ["What limits them", (paper) => linkedBy(paper, "limitedBy")],
];

function ranking([title, entitiesOf]) {
  const all = commonest(papers, entitiesOf);
  // Among the many that have one paper each, any choice is arbitrary, so they only fill an empty list.
  const shared = all.filter(([, group]) => group.length > 1);
  const rows = (shared.length > 2 ? shared : all).slice(0, ROWS);
  const bar = ([entity, group]) =>
    h(
      "a.bar",
      { ...to(choosing(entity)), title: `${entity.label}: ${counted(group.length, "paper")}` },
      h("span.clip", entity.short),
      h("i", {
        style: `width: ${(100 * group.length) / rows[0][1].length}%; background: ${about.kinds[entity.kind].colour}`,
      }),
      h("small", number(group.length)),
    );
  return rows.length > 0 && section(title, null, rows.map(bar));
}

function period() {
  const all = [...years.keys()];
  const span = unique([all[0], all.at(-1)]).join("–");
  const undated = papers.filter((paper) => !paper.year).length;
  return undated ? `${span}, and ${number(undated)} without a date` : span;
}

export function summaryPanel() {
  const totals = facts([
    ["Papers", number(papers.length)],
    ["With a card found", number(papers.filter((paper) => cardsOf(paper).length).length)],
    ["Numeric claims", number(claims.length)],
  ]);
  totals.classList.add("totals");
  return [
    h("p.kicker", "At a glance", years.size > 0 && ` · ${period()}`),
    totals,
    RANKINGS.map(ranking),
    h("p.note", h("br"), "Counts are papers that say so in their text. Choose any name to read the sentences."),
  ];
}
