// A paper: the quote that was asked for, its set-up and headline results, and its text with the evidence marked.
import { h } from "../dom.js";
import { ROLES, hueStyle, isFigure, linkChip, marked, paperEntry, quote } from "../evidence.js";
import { figureDetails, figureLine } from "../figures.js";
import { citations, statementsOf } from "../library.js";
import { pagedList } from "../paging.js";
import { to } from "../state.js";
import { tickBox } from "../ticks.js";
import { glyph, nodeLink, section } from "../widgets.js";

const AUTHORS = 3;
const SET_UP = ["usesHardware", "usesArchitecture", "usesFramework", "usesNumberFormat", "evaluatedOn", "comparesWith"];

/** A passage with every quote marked. Where quotes overlap, the chosen one shows, else the shortest. */
function annotated(paper, passage, chosen) {
  const text = paper.texts[passage];
  const findings = [...paper.results, ...paper.links]
    .filter((finding) => finding.passage === passage)
    .sort((a, b) => (b === chosen) - (a === chosen) || a.end - a.start - (b.end - b.start));
  return marked(text, 0, text.length, findings, (finding, piece) => mark(finding, piece, finding === chosen));
}

function mark(finding, text, isChosen) {
  const look = isFigure(finding)
    ? { class: "number", title: `${finding.figure}: ${[finding.metric, finding.outcome].filter(Boolean).join(", ")}` }
    : { style: hueStyle(finding.entity), title: `${ROLES[finding.relation][1]}: ${finding.entity.label}` };
  return h("a", { ...to({ at: finding.key }), tabindex: -1 }, h(isChosen ? "mark.current" : "mark", look, text));
}

/** A figure in full, or a link followed by the paper's other sentences that say the same. */
function chosenEvidence(finding) {
  if (isFigure(finding)) return h("div.entry.chosen", figureDetails(finding, true));
  const { paper, relation, entity } = finding;
  const others = paper.links.filter((link) => link !== finding && link.entity === entity && link.relation === relation);
  return h(
    "div.entry.chosen",
    h(
      "p",
      h("span.muted", `${ROLES[relation][1]} `),
      nodeLink(entity, finding.text === entity.short ? entity.label : finding.text),
    ),
    quote(finding, { inFull: true }),
    pagedList(others, (link) => h("li", quote(link)), { first: 0, noun: "more sentence" }),
  );
}

function roles(paper, relations) {
  const row = (relation) => {
    const links = statementsOf(paper, relation);
    return links.length ? [[h("dt", ROLES[relation][1]), h("dd.chips", links.map(linkChip))]] : [];
  };
  const rows = relations.flatMap(row);
  return rows.length > 0 && h("dl.roles", rows);
}

function results(paper) {
  const headlines = paper.results.filter((figure) => figure.headline);
  const others = paper.results.filter((figure) => !figure.headline);
  const entry = (figure) => h("li.entry", figureDetails(figure));
  return section(
    "Headline results",
    headlines.length || null,
    headlines.length ? h("div.headlines", headlines.map(figureLine)) : h("p.note", "No figure was found."),
    others.length > 0 && pagedList(others, entry, { first: 0, noun: "more figure" }),
  );
}

/** The citations whose `own` end is this paper, each with the paper at its `other` end. */
function cited(title, paper, own, other) {
  const found = citations.filter((citation) => citation[own] === paper);
  const entry = (citation) => paperEntry(citation[other], h("blockquote", citation.reference));
  return found.length > 0 && section(title, found.length, pagedList(found, entry, { first: 3 }));
}

function byline({ authors }) {
  const more = authors.length - AUTHORS;
  const text = authors.slice(0, AUTHORS).join(", ") + (more > 0 ? ` and ${more} more` : "");
  return text && h("p.note", { title: authors.join(", ") }, text);
}

export function paperPanel(paper, at) {
  const chosen = [...paper.links, ...paper.results].find((finding) => finding.key === at);
  const webLink = ([name, href]) => h("a.button", { href, target: "_blank", rel: "noopener noreferrer" }, `${name} ↗`);
  const otherRoles = roles(
    paper,
    Object.keys(ROLES).filter((relation) => !SET_UP.includes(relation)),
  );
  return [
    h("p.kicker", glyph("paper"), ["Paper", paper.date, paper.venue].filter(Boolean).join(" · ")),
    h("h2.marked", paper.texts[0] ? annotated(paper, 0, chosen) : paper.label),
    chosen && chosenEvidence(chosen),
    byline(paper),
    !paper.texts[0] && h("p.note", `${paper.source ?? "The source"} gives no title.`),
    h("div.actions", Object.entries(paper.web ?? {}).map(webLink), h("label.button", tickBox(paper), "Compare")),
    section("Set-up", null, roles(paper, SET_UP) || h("p.note", "No card, software or workload was found.")),
    results(paper),
    otherRoles && section("Other links", null, otherRoles),
    section(
      "Abstract",
      null,
      paper.texts[1]
        ? h("p.abstract.marked", annotated(paper, 1, chosen))
        : h("p.note", "The source gives no abstract."),
    ),
    cited("Cites, of these papers", paper, "paper", "cited"),
    cited("Cited by", paper, "cited", "paper"),
    h("p.note", h("br"), "Id ", h("code", paper.id), paper.source && [" · From ", h("code", paper.source)]),
  ];
}
