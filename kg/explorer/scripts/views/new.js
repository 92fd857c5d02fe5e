// What the latest add brought, as in `kg new`: the papers that matter first, each with its reasons.
import { counted, fill, h } from "../dom.js";
import { isFigure, quote } from "../evidence.js";
import { figureLine } from "../figures.js";
import { news, nodes } from "../library.js";
import { paged } from "../paging.js";
import { saveImageButton } from "../snapshot.js";
import { choosing, to, toView } from "../state.js";
import { tickBox } from "../ticks.js";
import { chip, heading, hint, nodeLink, notShown, subheading } from "../widgets.js";

const PAGE = 10;
const CHIPS = 12;

function entry({ id, reasons }) {
  const paper = nodes.get(`paper/${id}`);
  const findingOf = ({ at }) => [...paper.links, ...paper.results].find((finding) => finding.key === at);
  const reasonLink = (reason) => h("a", to(choosing(paper, reason.at)), reason.reason);
  const [first, ...others] = reasons;
  const finding = findingOf(first);
  return h(
    "li.entry",
    h("div.ticked", tickBox(paper), h("p", nodeLink(paper, paper.label), paper.date && h("time", paper.date))),
    h("p.reason", reasonLink(first)),
    finding && isFigure(finding) && figureLine(finding),
    finding ? quote(finding) : first.sentence && h("blockquote", first.sentence),
    others.map((reason) => h("p.reason.further", "Also ", reasonLink(reason))),
  );
}

function firstSeen({ title, keys }) {
  const chips = h("div.chips");
  const draw = (key) => h("span", chip(nodes.get(key)));
  return h("section", subheading(title), chips, paged(chips, keys, draw, { first: CHIPS, step: 60, noun: "name" }));
}

function caption() {
  const unfollowed = news.isEverything
    ? "Figures with a rival and a card come first. "
    : "New cards, new rivals and figures with a rival and a card come first. ";
  const advice = hint([h("code", "kg follow NAME"), " puts the papers on a card, library or technique before them."]);
  return [
    news.isEverything && "That add brought the whole library. ",
    news.follows ? "Those on what you follow come first." : [unfollowed, advice],
  ];
}

export function newView() {
  const element = h("div.view");

  function update() {
    const list = h("ul");
    const others = news.papers.length - news.ranked.length;
    const all = h("a.button", toView({ view: "papers", added: "latest" }), "All in a table");
    fill(
      element,
      heading(
        `${counted(news.papers.length, "new paper")} in the latest add`,
        caption(),
        all,
        saveImageButton("new-papers"),
      ),
      h(
        "div.news",
        news.ranked.length > 0 &&
          h(
            "section",
            subheading("Read these first"),
            list,
            paged(list, news.ranked, entry, { first: PAGE, noun: "paper" }),
          ),
        h("div.firsts", news.firsts.map(firstSeen)),
      ),
      notShown([[others, counted(others, "other new paper")]]),
    );
  }

  return { element, keys: [], update };
}
