// What a typed text can mean: a thing, a family or vendor, a paper, an author or a file.
// Case, spaces and punctuation do not matter, so "rtx5090" finds the RTX 5090.
import { groupBy } from "../collections.js";
import { about, entities, groupNames, isPrivate, papers, papersNaming } from "../library.js";

const AROUND_HARDWARE = new RegExp(about.aroundHardware, "gi");
/** How far a hit of each sort falls behind a thing whose name fits as well. A whole name never falls behind. */
const HANDICAPS = { entity: 0, group: 0.5, paper: 1.5, author: 1.25, file: 1.75 };

const squash = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]/gu, "");

const withoutScheme = (text) => text.toLowerCase().replace(/https?:\/\/(www\.)?/, "");

/** An entry has a `sort`, a `label`, a `count` of papers, and its `node`, its group's `key` or its `papers`. */
function buildIndex() {
  const entry = (sort, label, count, names, fields) => ({ sort, label, count, keys: names.map(squash), ...fields });
  const ofEntity = (node) => {
    const names = [node.label, node.short, ...(node.aliases ?? []), ...(node.mergedFrom ?? [])];
    if (node.vendor) names.push(...names.map((name) => `${node.vendor} ${name}`));
    return entry("entity", node.label, papersNaming(node).length, names, { node });
  };
  const ofPaper = (node) => {
    const systems = node.subjects.filter(isPrivate).map((entity) => entity.label);
    const addresses = [...node.identifiers, ...Object.values(node.web ?? {})].map(withoutScheme);
    return entry("paper", node.label, 0, [node.label, node.short, ...systems, ...node.identifiers], {
      node,
      addresses,
    });
  };
  const shared = (sort, namesOf, spellings) =>
    [...groupBy(papers, namesOf)].map(([name, group]) =>
      entry(sort, name, group.length, spellings(name), { papers: group }),
    );
  const authors = shared(
    "author",
    (paper) => paper.authors,
    (name) => [name, name.split(" ").at(-1)],
  );
  const files = shared(
    "file",
    (paper) => (paper.source ? [paper.source] : []),
    (name) => [name, name.replace(/\.\w+$/, "")],
  );
  return [
    ...entities.filter((entity) => !isPrivate(entity)).map(ofEntity),
    ...groupNames.map(([key, label]) => entry("group", label, 0, [label], { key })),
    ...papers.map(ofPaper),
    ...authors,
    ...files,
  ];
}

/** Whether the text holds a whole id or address, as "arxiv.org/pdf/2401.00001v2" holds 2401.00001. */
function holds(text, address) {
  const at = address.includes(".") ? text.indexOf(address) : -1;
  return (
    at >= 0 &&
    !/\d/.test(text[at - 1] ?? "") &&
    /^(v\d+)?($|[\s/?#),\]]|\.($|[a-z]))/.test(text.slice(at + address.length))
  );
}

/** 0 for a whole name, 1 for the start of one, 2 for a part, 3 for scattered words, and -1 for no fit. */
function ranker(typed) {
  const whole = squash(typed);
  const words = typed.split(/\s+/).map(squash).filter(Boolean);
  const tests = [
    (key) => key === whole,
    (key) => key.startsWith(whole),
    (key) => key.includes(whole),
    (key) => words.every((word) => key.includes(word)),
  ];
  return (entry) => (whole ? tests.findIndex((test) => entry.keys.some(test)) : -1);
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

let index;

/** The entries that fit, the best first. Ties go to more papers. */
export function find(query) {
  index ??= buildIndex();
  const address = withoutScheme(decoded(query));
  const [asTyped, asHardware, asFile] = [query, query.replace(AROUND_HARDWARE, ""), address.split(/[/\\]/).at(-1)].map(
    ranker,
  );
  function rankOf(entry) {
    if (entry.addresses?.some((each) => holds(address, each))) return 0;
    if (entry.sort === "file") return asFile(entry);
    const rank = asTyped(entry);
    const isHardware = entry.sort === "group" || ["hardware", "architecture"].includes(entry.node?.kind);
    return rank && isHardware && asHardware(entry) === 0 ? 0.25 : rank;
  }
  return index
    .map((entry) => [entry, rankOf(entry)])
    .filter(([, rank]) => rank >= 0)
    .map(([entry, rank]) => [entry, rank + HANDICAPS[entry.sort] * (rank >= 1 ? 1 : 0.01)])
    .sort(([a, first], [b, second]) => first - second || b.count - a.count)
    .map(([entry]) => entry);
}
