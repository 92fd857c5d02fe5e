// Figures as rows of a spreadsheet. Each row stands alone: it has its paper, sentence and place.
import { isCorrected, otherSentences, sectionOf, sentenceOf } from "../evidence.js";
import { claimFields, isAbsolute } from "../library.js";

const labels = (entities) => entities.map((entity) => entity.label).join("; ");
const NOT_FOUND = "not found";
const rivalName = (rival) => rival.entity?.label ?? rival.words;
const lacksRival = (claim) => !isAbsolute(claim) && !claim.against.length;

const COLUMNS = {
  paper: (claim) => claim.paper.label,
  paper_id: (claim) => claim.paper.id,
  date: (claim) => claim.paper.date,
  figure: (claim) => claim.figure,
  outcome: (claim) => claim.outcome,
  bound: (claim) => claim.bound,
  low: (claim) => claim.low,
  value: (claim) => claim.value,
  unit: (claim) => claim.unit,
  metric: (claim) => claim.metric,
  scope: (claim) => claim.scope ?? NOT_FOUND,
  against: (claim) => (lacksRival(claim) ? NOT_FOUND : claim.against.map(rivalName).join("; ")),
  card: (claim) => labels(claim.card) || NOT_FOUND,
  sentence: sentenceOf,
  page: (claim) => claim.page || null,
  confidence: (claim) => claim.confidence / 100,
  corrected: isCorrected,
  link: (claim) => Object.values(claim.paper.web ?? {})[0],
};

for (const { key, holdsEntities } of claimFields) {
  COLUMNS[key] ??= (claim) => (holdsEntities ? labels(claim[key]) : claim[key]);
}
COLUMNS.against_words = (claim) => claim.against.map((rival) => rival.words).join("; ");
COLUMNS.against_kind = (claim) => claim.against.map((rival) => rival.kinds[0]).join("; ");
COLUMNS.other_sentences = (claim) =>
  otherSentences(claim)
    .map(([part]) => sentenceOf(part))
    .join(" ");
COLUMNS.file = (claim) => claim.paper.source;
COLUMNS.paper_section = sectionOf;
COLUMNS.extractor = (claim) => claim.extractor;
COLUMNS.headline = (claim) => Boolean(claim.headline);

export const figureRows = (claims) => [
  Object.keys(COLUMNS),
  ...claims.map((claim) => Object.values(COLUMNS).map((read) => read(claim))),
];
