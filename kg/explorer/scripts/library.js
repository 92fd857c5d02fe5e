// The data that kg/explorer/content.py wrote, with its numbers turned into references in both directions.
import { groupBy, unique } from "./collections.js";

async function unpack(element) {
  if (element.type === "application/json") return JSON.parse(element.textContent);
  const text = element.textContent;
  const bytes = Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const data = await unpack(document.getElementById("library"));

export const about = data.about;
/** What kg/explorer/news.py wrote, or null. */
export const news = await unpack(document.getElementById("news"));
export const entities = data.entities;
/** The newest first. */
export const papers = data.papers;
/** Relative and absolute figures: paper by paper, and the most prominent first. An absolute one has no `outcome`. */
export const results = [];
/** What a figure states, as the model declares it. Each has a `key`, and a `heading` if the table shows it. */
export const claimFields = data.claimFields;
/** The `[key, label]` of each name that covers entities and is none itself: a vendor, or a family. */
export const groupNames = Object.entries(data.names);
/** Entities and papers by `key`. A paper's system is also there by its own id, where others use it by its name. */
export const nodes = new Map(entities.map((entity) => [entity.id, entity]));
for (const [system, key] of Object.entries(data.systems)) nodes.set(system, nodes.get(key));

const MENTION = "mentionsHardware";
const ENTITY_LISTS = ["rivals", "possibleCards", ...claimFields.filter((f) => f.holdsEntities).map((f) => f.key)];

/** What a link counts towards: its entity and all above it. A bare mention counts towards nothing. */
export const reach = (link) => (link.relation === MENTION ? [] : link.entity.lineage);

export const namesCovering = (group) => group.flatMap((entity) => entity.coveredBy);

export const isAbsolute = (figure) => !figure.outcome;

function finding(paper, key, [passage, start, end, from, to, page, confidence, extractor], quotes = []) {
  const parts = quotes.map((place) => finding(paper, key, place));
  return { paper, key, passage, start, end, from, to, page, confidence, extractor, quotes: parts };
}

/** Its `text` is such as "8× H100". */
function link(paper, [at, relation, evidence, details], place) {
  const entity = entities[at];
  const found = finding(paper, `link${place}`, evidence, details?.quotes);
  return Object.assign(found, { entity, relation, text: details?.text ?? entity.short });
}

function result(paper, given, place) {
  for (const list of ENTITY_LISTS) given[list] = (given[list] ?? []).map((at) => entities[at]);
  const against = (given.against ?? []).map((rival) => ({ ...rival, entity: entities[rival.entity] }));
  return Object.assign(given, finding(paper, `figure${place}`, given.evidence, given.quotes), {
    by: entities[given.by],
    against,
    /** The names by which `kg claims --vs` finds it. */
    namesAgainst: against.flatMap((rival) => rival.entity?.coveredBy ?? rival.names ?? []),
  });
}

for (const entity of entities) {
  entity.key = entity.id;
  entity.short ??= entity.label;
  entity.above = (entity.coveredBy ?? []).flatMap((key) => nodes.get(key) ?? []);
  entity.lineage = [entity, ...entity.above];
  /** The names that cover it, as in `kg claims`: its own key, its family's, its architecture's and its vendor. */
  entity.coveredBy = [entity.key, ...(entity.coveredBy ?? [])];
  /** For a feature or number format: the architectures and cards that are known to lack it. */
  entity.absentFrom = (entity.absentFrom ?? []).map((at) => entities[at]);
  entity.specs ??= {};
  entity.below = [];
  entity.links = [];
  /** Papers whose own work involves it or something below it. */
  entity.papers = [];
}
for (const entity of entities) entity.above.forEach((broader) => broader.below.push(entity));

papers.forEach((paper, place) => {
  Object.assign(paper, { kind: "paper", key: `paper/${paper.id}`, place, year: paper.date?.slice(0, 4) });
  paper.label ??= paper.texts[0];
  paper.authors ??= [];
  paper.identifiers = [paper.id, ...(paper.identifiers ?? [])];
  /** The best evidence for each entity in each role comes first. Those links are its `statements`. */
  paper.links = (paper.links ?? []).map((each, at) => link(paper, each, at));
  paper.statements = paper.links.slice(0, paper.statements ?? 0);
  paper.links.forEach((each) => each.entity.links.push(each));
  paper.results = (paper.results ?? []).map((each, at) => result(paper, each, at));
  results.push(...paper.results);
  paper.subjects = unique(paper.links.flatMap(reach));
  paper.subjects.forEach((entity) => entity.papers.push(paper));
  nodes.set(paper.key, paper);
});

/** Those between two papers of the page. Each has the `reference` by which one cites the other. */
export const citations = data.citations
  .map(([paper, cited, reference]) => ({
    paper: nodes.get(`paper/${paper}`),
    cited: nodes.get(`paper/${cited}`),
    reference,
  }))
  .filter(({ paper, cited }) => paper && cited);

export const claims = results.filter((figure) => !isAbsolute(figure));

/** Years with their papers, the earliest first. They can be paired with an entity, as in a cell of the heat map. */
export const years = new Map(
  [...groupBy(papers, (paper) => (paper.year ? [paper.year] : []))]
    .sort(([a], [b]) => a - b)
    .map(([year, group]) => [year, { kind: "year", key: year, label: year, short: year, papers: group }]),
);

export const isGroupName = (key) => Object.hasOwn(data.names, key);

/** The label of a key in `coveredBy`, which need not be that of a node. */
export const labelOf = (key) => nodes.get(key)?.short ?? (isGroupName(key) ? data.names[key] : key);

/** Its own links, and those to what its name covers: cuBLASLt's for cuBLAS. The newest paper's come first. */
export const linksCoveredBy = (entity) =>
  [entity, ...entity.below].flatMap((each) => each.links).sort((a, b) => a.paper.place - b.paper.place);

export const isAgainst = (claim, entity) => claim.namesAgainst.includes(entity.key);

/** FP8 and Ampere, say. A paper on several cards may have both, but they are not shown as going together. */
export const excludeEachOther = (first, second) =>
  Boolean(first.absentFrom?.includes(second) || second.absentFrom?.includes(first));

export const isPaper = (node) => node.kind === "paper";

/** Every paper that links to the entity or to one below it, even if only to mention it. */
export const papersNaming = (entity) => unique(linksCoveredBy(entity).map((each) => each.paper));

/** The entities that a paper names itself, apart from what it only mentions. */
export const namedBy = (paper) => unique(paper.links.filter((each) => reach(each).length).map((each) => each.entity));

/** A system that no other paper names. Its paper, which carries its name, stands for it. */
export const isPrivate = (entity) =>
  entity.links.length > 0 && entity.links.every((each) => each.relation === "introduces");

export const sharedPapers = (first, second) => first.papers.filter((paper) => paper.subjects.includes(second));

export const sharedEntities = (first, second) => namedBy(first).filter((entity) => namedBy(second).includes(entity));

export const ofKind =
  (...kinds) =>
  (entity) =>
    kinds.includes(entity.kind);

export const statementsOf = (paper, ...relations) =>
  paper.statements.filter((each) => relations.includes(each.relation));

export const linkedBy = (paper, ...relations) => unique(statementsOf(paper, ...relations).map((each) => each.entity));

/** The figures of a paper that were measured against an entity, on it or for it. */
export const figuresAbout = (paper, entity) =>
  paper.results.filter(
    (figure) => isAgainst(figure, entity) || namesCovering([...figure.card, ...figure.workload]).includes(entity.key),
  );

export const architectureOf = (entity) => entity.lineage.find(ofKind("architecture"));

export const cardsOf = (paper) => paper.subjects.filter(ofKind("hardware"));
