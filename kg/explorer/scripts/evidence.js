// The sentence that supports a link or a figure, and where in the paper it stands.
import { groupBy, unique } from "./collections.js";
import { h } from "./dom.js";
import { about } from "./library.js";
import { choosing, to } from "./state.js";
import { chip, nodeLink } from "./widgets.js";

/** For each relation: its heading on an entity's panel, then on a paper's. */
export const ROLES = {
  introduces: ["Introduced it", "Introduces"],
  usesHardware: ["Ran on it", "Ran on"],
  usesArchitecture: ["Targets it by name", "Targets"],
  usesFramework: ["Built on it", "Built on"],
  comparesWith: ["Compared with it", "Compared with"],
  usesTechnique: ["Uses it", "Techniques"],
  usesFeature: ["Uses it", "Features"],
  usesNumberFormat: ["Uses it", "Formats"],
  evaluatedOn: ["Evaluated on it", "Evaluated on"],
  limitedBy: ["Limited by it", "Limited by"],
  mentionsHardware: ["Only mentions it", "Only mentions"],
};

/** Below this confidence, in percent, a quote says so wherever it is shown. */
const DOUBTFUL = 70;

export const sentenceOf = ({ paper, passage, from, to: end }) =>
  paper.texts[passage].slice(from, end).replace(/\s+/g, " ");

export const isCorrected = (finding) => finding.extractor === "user";

export const isFigure = (finding) => "figure" in finding;

export const sectionOf = ({ paper, passage }) => ["Title", "Abstract"][passage] ?? paper.sections[passage - 2];

/** Where a quote stands. Its file, and that it is from the title or the abstract, are said only `inFull`. */
function placeOf(finding, inFull) {
  const isFromBody = finding.passage > 1;
  const parts = [
    inFull && finding.paper.source,
    (inFull || isFromBody) && sectionOf(finding),
    finding.page && `p.\u00a0${finding.page}`,
  ];
  return parts.some(Boolean) && [" ", h("cite", parts.filter(Boolean).join(" · "))];
}

/** Who vouches for a finding: the user, a language model, or an extractor with its confidence. */
function provenance(finding, inFull) {
  if (isCorrected(finding)) return [" ", h("span.provenance.corrected", "your correction")];
  if (finding.extractor.startsWith(about.byModel)) return [" ", h("span.provenance", `found by ${finding.extractor}`)];
  const doubtful = finding.confidence < DOUBTFUL;
  const look = { class: doubtful && "doubtful", title: `Found by the “${finding.extractor}” extractor` };
  return (inFull || doubtful) && [" ", h("span.provenance", look, `${finding.confidence}% confidence`)];
}

/** Part of a text, cut at each finding's start and end. Where findings overlap, the earlier in the list shows. */
export function marked(text, from, end, findings, mark) {
  const inner = findings.flatMap((finding) => [finding.start, finding.end]).filter((cut) => from < cut && cut < end);
  const cuts = unique([from, ...inner, end]).sort((a, b) => a - b);
  const pieces = [];
  cuts.slice(1).forEach((cut, at) => {
    const finding = findings.find((each) => each.start <= cuts[at] && cut <= each.end);
    if (!at || pieces.at(-1).finding !== finding) pieces.push({ finding, text: "" });
    pieces.at(-1).text += text.slice(cuts[at], cut);
  });
  return pieces.map((piece) => (piece.finding ? mark(piece.finding, piece.text) : piece.text));
}

export const inOneSentence = (a, b) => a.passage === b.passage && a.from <= b.start && b.end <= a.to;

export const hueStyle = (entity) => `--hue: ${about.kinds[entity.kind].colour}`;

/** The sentences, other than a finding's own, that its parts come from. Each is given as the quotes in it. */
export function otherSentences(finding) {
  const elsewhere = finding.quotes.filter((part) => !inOneSentence(finding, part));
  return [...groupBy(elsewhere, (part) => [`${part.passage}:${part.from}`]).values()];
}

function otherQuote(parts, inFull) {
  const { paper, passage, from, to: end } = parts[0];
  const sentence = marked(paper.texts[passage], from, end, parts, (_, text) => h("u", text));
  return h("blockquote.other", { class: inFull && "full" }, h("span", sentence), placeOf(parts[0], inFull));
}

/**
 * The sentence with its quote marked, and any other that a part comes from. It leads to its place in the paper. Those
 * of `also` that lie in it are marked as well. Its parts, and those of `bound`, are underlined.
 */
export function quote(finding, { also = [], bound = [], inFull = false } = {}) {
  const { paper, passage, from, to: end } = finding;
  const underlined = [...bound, ...finding.quotes];
  const findings = [finding, ...also, ...underlined].filter((each) => inOneSentence(finding, each));
  const mark = (each, text) =>
    underlined.includes(each) ? h("u", { style: each.entity && hueStyle(each.entity) }, text) : h("mark", text);
  const sentence = h("a", to(choosing(paper, finding.key)), marked(paper.texts[passage], from, end, findings, mark));
  return [
    h("blockquote", { class: inFull && "full" }, sentence, placeOf(finding, inFull), provenance(finding, inFull)),
    otherSentences(finding).map((parts) => otherQuote(parts, inFull)),
  ];
}

/** A name as a paper gives it, which leads to the sentence. */
export const linkChip = (link) => chip(link.entity, choosing(link.paper, link.key), { text: link.text });

export const paperEntry = (paper, ...body) =>
  h("li.entry", nodeLink(paper, paper.label), paper.year && h("time", paper.year), body);
