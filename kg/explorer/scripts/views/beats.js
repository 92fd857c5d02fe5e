// Who beats whom. An arrow needs a claim in the paper's favour; other results are listed without one.
import { groupBy, unique } from "../collections.js";
import { counted, fill, h, joined, number } from "../dom.js";
import { figureLink, metricOf } from "../figures.js";
import { claims, isAgainst, isPaper, linksCoveredBy, nodes } from "../library.js";
import { paged } from "../paging.js";
import { saveImageButton } from "../snapshot.js";
import { NOTHING_CHOSEN, choosing, to, toView } from "../state.js";
import { emptyState, glyph, heading, menu, nodeLink, notShown, subheading } from "../widgets.js";
import { Matchups, isWin, withFewCrossings, won } from "./matchups.js";

const ROW = 30;
/** The most arrows in one diagram of several rivals, and in that of one rival until it is chosen. */
const [MOST_ARROWS, PREVIEW] = [16, 7];
const CHAINS = 4;
const PAGE = 24;

const focusOn = (node) => to({ ...NOTHING_CHOSEN, rival: node.key });

/** A name leads to its own contests when it has been a rival, and otherwise to its paper. */
function pill(node, { matchups, focus }) {
  const contested = matchups.against(node).length > 0;
  const paper = isPaper(node) ? node : matchups.by(node)[0]?.claims[0].paper;
  const link = node === focus ? to(choosing(node)) : contested ? focusOn(node) : to(choosing(paper));
  return h(
    "a.pill",
    { ...link, class: node === focus && "chosen-pill", title: contested ? node.label : paper.label },
    glyph(node.kind),
    h("span.clip", node.short),
  );
}

function moreLink(paper, rival, count) {
  const link = to({ ...NOTHING_CHOSEN, pair: `${paper.key}|${rival.key}` });
  return h(
    "a",
    { ...link, title: "This paper's other claims against it" },
    h("small", `+${count}`, h("span.word-more", " more")),
  );
}

/** What an arrow says: the figure, what qualifies it, and how many more wins the paper claims against this rival. */
function caption({ win, rival, claims: all }, withYear) {
  const otherWins = all.filter(isWin).length - 1;
  const names = (entities) => entities.map((entity) => entity.short).join(", ");
  const setting = [
    win.card.length && `on ${names(win.card)}`,
    win.gpus > 1 && counted(win.gpus, "GPU"),
    win.scope ?? (win.measure !== win.metric && win.measure),
    win.workload.length && `for ${names(win.workload)}`,
    withYear && win.paper.year,
  ].filter(Boolean);
  return [
    figureLink(win),
    win.metric !== "speed" && h("small", metricOf(win)),
    setting.length > 0 && h("small.clip", { title: setting.join(" · ") }, setting.join(" · ")),
    otherWins > 0 && moreLink(win.paper, rival, otherWins),
  ];
}

/** The row of each node: level with the middle of its arrows, in view even when they are many, and clear of others. */
function levels(arrows, end) {
  const wanted = [...groupBy(arrows.keys(), (row) => [arrows[row][end]])]
    .map(([node, rows]) => [node, Math.min((rows[0] + rows.at(-1)) / 2, rows[0] + MOST_ARROWS / 2)])
    .sort((a, b) => a[1] - b[1]);
  let above = -1;
  return new Map(
    wanted.map(([node, row], at) => [
      node,
      (above = Math.min(Math.max(row, above + 1), arrows.length - wanted.length + at)),
    ]),
  );
}

function curves(spans, count) {
  const y = (row) => (row + 0.5) * ROW + 0.5;
  const d = spans.map(([from, until]) => `M0 ${y(from)}C5 ${y(from)} 5 ${y(until)} 10 ${y(until)}`).join("");
  const frame = { viewBox: `0 0 10 ${count * ROW}`, height: count * ROW, preserveAspectRatio: "none" };
  return h("svg.curves", { ...frame, "aria-hidden": "true" }, h("path", { d }));
}

/** Winners on the left, rivals on the right, and between them one row for each arrow. */
function diagram(wins, context) {
  const arrows = withFewCrossings(wins);
  const [winners, rivals] = [levels(arrows, "by"), levels(arrows, "rival")];
  const ends = (rows) => [...rows].map(([node, row]) => h("li", { style: `top: ${row * ROW}px` }, pill(node, context)));
  const arrow = (matchup) =>
    h(
      "li.arrow",
      { "aria-label": `${matchup.by.short} beats ${matchup.rival.short}` },
      caption(matchup, context.focus),
    );
  return h(
    "div.diagram",
    h("ul.winners", ends(winners)),
    curves(
      arrows.map((matchup, row) => [winners.get(matchup.by), row]),
      arrows.length,
    ),
    h("ul", arrows.map(arrow)),
    curves(
      arrows.map((matchup, row) => [row, rivals.get(matchup.rival)]),
      arrows.length,
    ),
    h("ul.rivals", ends(rivals)),
  );
}

/** Some matchups: the wins as arrows, and below them the first result of each other outcome. */
function contest(name, matchups, context, limit = Infinity) {
  const wins = won(matchups);
  const others = matchups.flatMap((matchup) =>
    [...groupBy(matchup.claims, (claim) => (isWin(claim) ? [] : [claim.outcome])).values()].map((alike) => [
      matchup,
      alike,
    ]),
  );
  const [arrows, notes] = [wins.slice(0, limit), others.slice(0, limit / 3)];
  const left = wins.length + others.length - arrows.length - notes.length;
  const note = ([{ by, rival }, [claim, ...more]]) =>
    h(
      "li",
      h("span.clip", `${by.short} against ${rival.short}`),
      figureLink(claim),
      claim.metric !== "speed" && metricOf(claim),
      more.length > 0 && moreLink(claim.paper, rival, more.length),
    );
  const rest = left > 0 && h("li", h("a", focusOn(matchups[0].rival), `${number(left)} more against ${name}`));
  return h(
    "section.contest",
    { "aria-label": name },
    arrows.length > 0 && diagram(arrows, context),
    (notes.length > 0 || rest) && h("footer", h("ul", notes.map(note), rest)),
  );
}

function chains(found, context) {
  const step = (matchup) => [h("span.step", h("span.arrow", caption(matchup))), pill(matchup.rival, context)];
  return (
    found.length > 0 && [
      subheading("Chains", "Each step has its own set-up, so the figures do not multiply."),
      h(
        "ul.chains",
        found.map((chain) => h("li", pill(chain[0].by, context), chain.map(step))),
      ),
    ]
  );
}

function everyContest(context) {
  const { matchups } = context;
  const cards = h("div.contests");
  const draw = (rivals) => {
    const name = rivals.map((rival) => rival.short).join(", ");
    return contest(
      name,
      rivals.flatMap((rival) => matchups.against(rival)),
      context,
      rivals.length > 1 ? Infinity : PREVIEW,
    );
  };
  const runs = chains(matchups.chains().slice(0, CHAINS), context);
  return [
    runs,
    runs && subheading("Contests", "The largest come first."),
    cards,
    paged(cards, matchups.groups(MOST_ARROWS), draw, { first: PAGE, noun: "contest" }),
  ];
}

/** It promises no more than the arrows show. */
function titleOf(focus, matchups) {
  const shown = [
    won(matchups.againstAllOf(focus)).length && "who beats it",
    won(matchups.by(focus)).length && "whom it beats",
  ];
  return `${focus.short}: ${shown.filter(Boolean).join(", and ") || "no win for or against it was found"}`;
}

/** Every claim that the view is about and has no place for, by the reason. */
function leftOut(focus, metric) {
  const relevant = claims.filter((claim) => !focus || isAgainst(claim, focus) || claim.by === focus);
  const isNamed = (claim) =>
    claim.rivals.some((rival) => !focus || claim.by === focus || rival.lineage.includes(focus));
  const reasons = [
    [(claim) => metric && claim.metric !== metric, `in another metric than ${metric}`],
    [(claim) => claim.ofOthers, "not of the paper's own work"],
    [(claim) => !isNamed(claim), "for which no named rival was found"],
  ];
  const byReason = groupBy(relevant, (claim) => [reasons.find(([applies]) => applies(claim))]);
  const counts = reasons.map((reason) => [byReason.get(reason)?.length, reason[1]]);
  return notShown(counts.map(([count = 0, words]) => [count, `${counted(count, "claim")} ${words}`]));
}

function oneContest(context) {
  const { matchups, focus } = context;
  const part = (title, group) =>
    group.length > 0 && [subheading(title), h("div.contests.single", contest(title, group, context))];
  const claimed = new Set(claims.filter((claim) => isAgainst(claim, focus)).map((claim) => claim.paper));
  const silent = linksCoveredBy(focus).filter((link) => link.relation === "comparesWith" && !claimed.has(link.paper));
  const quotes = [...groupBy(silent, (link) => [link.paper])].map(([paper, [link]]) =>
    nodeLink(paper, paper.short, link.key),
  );
  return [
    chains(
      [matchups.chainThrough(focus)].filter((chain) => chain.length > 1),
      context,
    ),
    part(`What ${focus.short} claims`, matchups.by(focus)),
    part(`Claims against ${focus.short}`, matchups.againstAllOf(focus)),
    quotes.length > 0 && [subheading("Compared with it, but no figure was found"), h("p.names", joined(quotes, " · "))],
  ];
}

export function beatsView() {
  const element = h("div.view");
  const named = claims.filter((claim) => !claim.ofOthers && claim.rivals.length);
  const metrics = unique(named.map((claim) => claim.metric)).sort();

  function update(state) {
    const matchups = new Matchups(named.filter((claim) => !state.metric || claim.metric === state.metric));
    const focus = [nodes.get(state.rival)].find((node) => node && !isPaper(node));
    const choices = unique([matchups.rivals, focus ?? []].flat()).map((node) => [
      node.key,
      `${node.short} (${matchups.againstAllOf(node).length})`,
    ]);
    fill(
      element,
      heading(
        focus ? titleOf(focus, matchups) : "Who beats whom",
        `Each arrow is a paper's own claim, in ${state.metric ?? "speed unless marked"}. Set-ups differ, so arrows are not ranked.`,
        focus && h("a.button", toView({ view: "claims", baseline: focus.key }), "Open as a table"),
        matchups.rivals.length > 0 && saveImageButton("who-beats-whom"),
      ),
      h(
        "div.toolbar",
        menu("rival", "Rival", [["", "Every rival"], ...choices], state, NOTHING_CHOSEN),
        menu("metric", "Metric", [["", "Every metric"], ...metrics.map((metric) => [metric, metric])], state),
      ),
      focus
        ? oneContest({ matchups, focus })
        : matchups.rivals.length
          ? everyContest({ matchups })
          : emptyState("No named rival was found", "An arrow needs a sentence such as “2× faster than cuBLAS”."),
      leftOut(focus, state.metric),
    );
  }

  return { element, keys: ["rival", "metric"], update };
}
