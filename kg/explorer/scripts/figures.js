// How a figure is shown, with its rivals, cards and workloads.
import { unique } from "./collections.js";
import { counted, h, joined } from "./dom.js";
import { quote, sentenceOf } from "./evidence.js";
import { isAbsolute } from "./library.js";
import { choosing, to } from "./state.js";
import { nodeLink } from "./widgets.js";

const OUTCOMES = {
  loss: "The paper's own work is behind",
  neutral: "Parity, a finding about other people's systems, or no winner was found",
  mixed: "The range runs from a loss to a win",
};

export const metricOf = (claim) => (claim.metric === "other" ? "other metric" : claim.metric);

/** A number with its "up to" or "on average". Anything but a win says what it is, in words. */
function figure(claim) {
  const parts = isAbsolute(claim) ? /^(\D*)(.+)$/ : /^(\D*)(\S+)(.*)$/;
  const [, before, digits, after] = claim.figure.match(parts);
  const tag = (text, title) => [" ", h("span.outcome", { title }, text)];
  return h(
    `span.figure.${claim.outcome ?? "absolute"}`,
    before,
    h("b", digits),
    after,
    claim.ofOthers
      ? tag("not its own", "The paper measured this for something else than its own work")
      : OUTCOMES[claim.outcome] && tag(claim.outcome, OUTCOMES[claim.outcome]),
    claim.estimated && tag("estimated", "Simulated, modelled or projected, and not run"),
  );
}

export const figureLink = (claim) =>
  h("a", { ...to(choosing(claim.paper, claim.key)), title: sentenceOf(claim) }, figure(claim));

/** In the words of `kg claims`. */
const setUpOf = (claim) =>
  [...(claim.metric === "other" && claim.measure ? [] : [metricOf(claim)]), ...(claim.setup ?? [])].join(" · ");

/** The whole row on one line. */
export const figureLine = (claim) => h("p.result", figureLink(claim), " ", setUpOf(claim));

export const figureWords = (claim) => `${figure(claim).textContent} (${setUpOf(claim)})`;

export const notFound = () => h("span.not-found", { title: "The paper may still say" }, "not found");

export const nameLinks = (entities) => joined(entities.map((entity) => nodeLink(entity)));

/** In the paper's words. One that names an entity leads to it. */
export function rivalsOf(claim) {
  const words = claim.against.map(({ words, entity }) => (entity ? nodeLink(entity, words) : words));
  return words.length ? joined(words) : !isAbsolute(claim) && notFound();
}

export const cardLinks = (claim) => (claim.card.length ? nameLinks(claim.card) : notFound());

/** A figure's sentence, and any other that a part comes from. The parts are underlined, for the eye to check. */
export function figureQuote(claim, inFull) {
  const named = [...claim.rivals, ...claim.card, ...claim.workload];
  return quote(claim, { bound: claim.paper.links.filter(({ entity }) => named.includes(entity)), inFull });
}

/** A figure in full: what it measures, against what, on which cards and workloads, and the sentences. */
export function figureDetails(claim, inFull) {
  const count = claim.gpus && [" ", h("span.muted.count", `(${counted(claim.gpus, "GPU")})`)];
  const parts = [
    ["Against", rivalsOf(claim)],
    ["Card", [cardLinks(claim), count]],
    ["Workload", claim.workload.length > 0 && nameLinks(claim.workload)],
  ].filter(([, content]) => content);
  const what = unique([metricOf(claim), claim.measure, claim.scope]).filter(Boolean);
  return [
    h("p", figureLink(claim), " ", h("span.muted", what.join(", "))),
    h(
      "p",
      parts.map(([name, content], at) => [h("span.muted", `${at ? " · " : ""}${name} `), content]),
    ),
    figureQuote(claim, inFull),
  ];
}
