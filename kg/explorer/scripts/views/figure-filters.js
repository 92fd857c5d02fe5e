// Which figures the table shows. The names, kinds and roles are given, so the rows are those of `kg claims`.
import { groupBy } from "../collections.js";
import { counted } from "../dom.js";
import { sentenceOf } from "../evidence.js";
import { about, claims, linkedBy, namesCovering, results } from "../library.js";
import { hasWords } from "../widgets.js";
import { YEAR, isOfKind, narrowed } from "./facets.js";

const LEAST_GPUS = [2, 8, 64];
const WHOSE = { own: "The paper's own", other: "Someone else's" };

/** The names that cover the figure's own cards. Where it has none, those that it may be on stand in. */
const hardwareOf = (figure) => namesCovering([...figure.card, ...figure.possibleCards]);

const usedBy = ({ paper }) => (paper.namesUsed ??= namesCovering(linkedBy(paper, ...about.usingRoles)));

const isVendor = (key) => !key.includes("/");
const isTechnique = isOfKind("technique");

export const FACETS = {
  baseline: { name: "Against", valuesOf: (figure) => figure.namesAgainst },
  kind: {
    name: "Kind of rival",
    valuesOf: (figure) => figure.against.flatMap((rival) => rival.kinds),
    label: (kind) => `vs ${about.rivalKinds[kind] ?? kind}`,
  },
  vendor: { name: "Vendor", valuesOf: (figure) => hardwareOf(figure).filter(isVendor) },
  architecture: { name: "Architecture", valuesOf: (figure) => hardwareOf(figure).filter(isOfKind("architecture")) },
  card: { name: "Card", valuesOf: (figure) => hardwareOf(figure).filter(isOfKind("hardware")) },
  gpus: {
    name: "GPU count",
    valuesOf: ({ gpus }) => [
      gpus?.toString(),
      ...LEAST_GPUS.filter((least) => gpus >= least).map((least) => `${least}+`),
    ],
    label: (value) => (value.endsWith("+") ? `${parseInt(value)} or more GPUs` : counted(Number(value), "GPU")),
    order: (a, b) => parseInt(a) - parseInt(b) || a.length - b.length,
  },
  workload: { name: "Workload", valuesOf: (figure) => namesCovering(figure.workload) },
  technique: { name: "Technique", valuesOf: (figure) => usedBy(figure).filter(isTechnique) },
  using: { name: "Paper uses", valuesOf: (figure) => usedBy(figure).filter((key) => !isTechnique(key)) },
  metric: { name: "Metric", valuesOf: (figure) => [figure.metric] },
  scope: { name: "Scope", valuesOf: (figure) => [figure.scope] },
  outcome: { name: "Outcome", valuesOf: (figure) => [figure.outcome] },
  whose: { name: "Whose", valuesOf: (figure) => [figure.whose], label: (whose) => WHOSE[whose] ?? whose },
  year: { ...YEAR, valuesOf: (figure) => [figure.paper.year] },
};

export const FILTERS = [...Object.keys(FACETS), "words", "stated"];

/** Whether it passes a filter on hardware only because its paper uses such a card. */
export const isCardAssumed = (figure, state) =>
  Boolean(state.vendor || state.architecture || state.card) && !figure.card.length;

/** The figures that the menus choose among. */
export const candidates = (state) =>
  (state.absolute ? results : claims).filter(
    (figure) =>
      (!state.stated || figure.card.length) &&
      hasWords(state.words, () => `${figure.paper.label} ${sentenceOf(figure)}`),
  );

/** Unless all are asked for: each paper's headline figures among these, or else its first few. */
export function leading(figures, state) {
  if (state.all || figures.every((figure) => figure.headline)) return figures;
  const groups = groupBy(figures, (figure) => [`${isCardAssumed(figure, state)} ${figure.paper.id}`]);
  return [...groups.values()].flatMap((group) => {
    const headlines = group.filter((figure) => figure.headline);
    return headlines.length ? headlines : group.slice(0, about.mostFromBody);
  });
}

/** The rows of the table in this state. */
export const listedFigures = (state) => leading(narrowed(candidates(state), FACETS, state), state);
