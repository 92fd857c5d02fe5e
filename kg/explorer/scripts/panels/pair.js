// What stands behind a line of the map or a cell of the heat map.
import { groupBy } from "../collections.js";
import { counted, h } from "../dom.js";
import { ROLES, inOneSentence, paperEntry, quote } from "../evidence.js";
import { figureDetails } from "../figures.js";
import { figuresAbout, isPaper, reach, sharedEntities, sharedPapers } from "../library.js";
import { pagedList } from "../paging.js";
import { current, toView } from "../state.js";
import { nodeLink, section } from "../widgets.js";

function paperAndEntity(paper, entity) {
  const links = paper.links.filter((link) => link.entity === entity || reach(link).includes(entity));
  const figures = figuresAbout(paper, entity);
  const entry = (link) => h("li.entry", quote(link, { inFull: true }));
  const role = ([title, group]) => section(title, null, pagedList(group, entry, { noun: "sentence" }));
  return [
    h("p.kicker", "Evidence"),
    h("h2", nodeLink(paper, paper.label)),
    h("p", "and ", nodeLink(entity, entity.label)),
    [...groupBy(links, (link) => [`${ROLES[link.relation][1]}: ${link.entity.short}`])].map(role),
    figures.length > 0 &&
      section(
        "Figures",
        figures.length,
        pagedList(figures, (figure) => h("li.entry", figureDetails(figure, true)), { noun: "figure" }),
      ),
  ];
}

const bestLink = (paper, entity) => paper.links.find((link) => reach(link).includes(entity));

const IN_FULL = { inFull: true };

function yearAndEntity(year, entity) {
  const papers = isPaper(entity) ? [] : sharedPapers(year, entity);
  const entry = (paper) => paperEntry(paper, quote(bestLink(paper, entity), IN_FULL));
  return [
    h("p.kicker", "In one year"),
    h("h2", nodeLink(entity), ` in ${year.label}`),
    h("p.note", `Of this library's ${counted(year.papers.length, "paper")} from that year.`),
    section("Papers", papers.length, pagedList(papers, entry, { first: 10 })),
  ];
}

function twoEntities(first, second) {
  const papers = sharedPapers(first, second);
  const entry = (paper) => {
    const [one, other] = [first, second].map((entity) => bestLink(paper, entity));
    return paperEntry(
      paper,
      quote(one, { also: [other], ...IN_FULL }),
      !inOneSentence(one, other) && quote(other, IN_FULL),
    );
  };
  return [
    h("p.kicker", "In the same paper"),
    h("h2", nodeLink(first), " and ", nodeLink(second)),
    h(
      "p.note",
      `${first.short} is in ${counted(first.papers.length, "paper")}, ${second.short} in ${counted(second.papers.length, "paper")}.`,
    ),
    papers.length > 0 &&
      current().pair &&
      h("div.actions", h("a.button", toView({ view: "map", node: first.key, and: second.key }), "Draw these papers")),
    section("Papers with both", papers.length, pagedList(papers, entry, { first: 10 })),
  ];
}

function twoPapers(first, second) {
  const shared = sharedEntities(first, second);
  const evidence = (paper, entity) => [
    h("p.note", paper.short),
    quote(
      paper.links.find((link) => link.entity === entity && reach(link).length),
      IN_FULL,
    ),
  ];
  return [
    h("p.kicker", "Two papers"),
    h("h2", nodeLink(first), " and ", nodeLink(second)),
    h("div.actions", h("a.button", toView({ view: "compare", papers: `${first.id}|${second.id}` }), "Compare them")),
    section(
      "In both",
      shared.length,
      pagedList(
        shared,
        (entity) => h("li.entry", nodeLink(entity), evidence(first, entity), evidence(second, entity)),
        { first: 10, noun: "thing" },
      ),
    ),
  ];
}

export function pairPanel(first, second) {
  if (first.kind === "year") return yearAndEntity(first, second);
  if (isPaper(first)) return isPaper(second) ? twoPapers(first, second) : paperAndEntity(first, second);
  return isPaper(second) ? paperAndEntity(second, first) : twoEntities(first, second);
}
