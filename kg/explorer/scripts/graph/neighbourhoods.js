// The pictures that have papers in them: around a thing or a paper, between two things, or of a small library.
import { commonest, groupBy, unique } from "../collections.js";
import { counted } from "../dom.js";
import { ROLES } from "../evidence.js";
import { about, isPaper, isPrivate, namedBy, papers, papersNaming, reach, sharedPapers } from "../library.js";
import { asOneCloud, asWings, spread } from "./arrange.js";
import { marksFor, outOf, tie } from "./pictures.js";

const OPENED = 8;
const FEW_PAPERS = 6;
/** Roles that an entity's kind already tells. */
const PLAIN_ROLES = ["usesTechnique", "usesFeature", "usesNumberFormat"];

const KINDS = Object.keys(about.kinds);
const byKind = (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);

/** A line for each paper and entity of the group that a quote joins. Those that touch none of `foci` are faint. */
function quotedLines(group, foci) {
  const members = new Set(group);
  return group.filter(isPaper).flatMap((paper) => {
    const drawnTo = (link) =>
      unique([link.entity, ...reach(link).filter((entity) => foci.includes(entity))]).filter((entity) =>
        members.has(entity),
      );
    return [...groupBy(paper.links, drawnTo)].map(([entity, links]) => {
      const central = foci.includes(paper) || foci.includes(entity);
      const roles = unique(links.map((link) => link.relation));
      return {
        ends: [paper, entity],
        width: central ? 1.7 : 1,
        length: entity === foci[0] ? 1.25 : 1,
        faint: !central,
        dashed: links.every((link) => !reach(link).length),
        note:
          roles
            .filter((role) => !PLAIN_ROLES.includes(role))
            .map((role) => ROLES[role][foci[0] === entity ? 0 : 1].toLowerCase())
            .join(", ") || null,
        text: roles.map((role) => ROLES[role][1]).join(", "),
      };
    });
  });
}

const entitiesAround = (paper) => unique(paper.links.map((link) => link.entity)).filter((entity) => !isPrivate(entity));

/** Such as "the newest 12 of 40 papers". Those without a date are not the newest. */
const newest = (shown, all) =>
  `${shown.length < all.length && shown.at(-1)?.date ? "the newest " : ""}${outOf(shown.length, all.length, "paper")}`;

/** All of an entity's papers, and the entities that most of them link to. */
function aroundEntity(entity, isShown, room) {
  const naming = papersNaming(entity);
  const related = commonest(naming, entitiesAround).filter(([other]) => other !== entity);
  const allowed = related
    .filter(([other]) => isShown(other))
    .sort((a, b) => b[1].length - a[1].length || b[0].papers.length - a[0].papers.length);
  const others = allowed.slice(0, Math.round(room * 0.42)).map(([other]) => other);
  return {
    group: [entity, ...naming, ...others],
    coverage: `Showing ${outOf(naming.filter(isShown).length, naming.length, "paper")} and ${outOf(others.length, related.length, "other thing")} in them.`,
    hasMore: others.length < allowed.length,
  };
}

/** An entity with too many papers to draw: what they have in common, counted over all of them, and the first few. */
function aroundHub(entity, isShown, room) {
  const naming = papersNaming(entity);
  const count = Math.round(room * 0.33);
  const shown = naming.filter(isShown).slice(0, count);
  const related = commonest(entity.papers, (paper) => paper.subjects).filter(
    ([other]) => other.links.length && !entity.lineage.includes(other),
  );
  const cooccurring = related
    .map(([other]) => other)
    .filter(isShown)
    .slice(0, count)
    .sort(byKind);
  return {
    group: [entity, ...cooccurring, ...shown],
    ties: cooccurring.map((other) => tie(entity, other)),
    coverage: `Showing ${newest(shown, naming)}, and the commonest ${outOf(cooccurring.length, related.length, "other thing")} in them.`,
    hasMore: true,
  };
}

function aroundPaper(paper, isShown, room) {
  const all = entitiesAround(paper);
  const own = all
    .filter(isShown)
    .slice(0, Math.round(room * 0.4))
    .sort(byKind);
  // A rare entity in common says more than a common one.
  const rarity = (entity) => Math.log(1 + papers.length / Math.max(entity.papers.length, 1));
  const similar = [
    ...groupBy(namedBy(paper).filter(isShown), (entity) =>
      unique(entity.links.filter((link) => reach(link).length).map((link) => link.paper)),
    ),
  ]
    .filter(([other]) => other !== paper)
    .map(([other, shared]) => ({ other, score: shared.reduce((sum, entity) => sum + rarity(entity), 0) }))
    .sort((a, b) => b.score - a.score);
  const shown = similar
    .slice(0, Math.round(room * 0.16))
    .map(({ other }) => other)
    .filter(isShown);
  return {
    group: [paper, ...own, ...shown],
    ties: shown.map((other) => tie(paper, other)),
    coverage: `Showing ${outOf(own.length, all.length, "thing")} that it links to, and ${outOf(shown.length, similar.length, "other paper")} with the most in common.`,
    hasMore: shown.length < similar.length || own.length < all.filter(isShown).length,
  };
}

/** Papers carry the heavier labels here, since the lines are their quotes. */
function cloud(marks, lines) {
  for (const mark of marks) mark.emphasis ??= isPaper(mark.node) && "major";
  spread(marks, lines);
  return { marks, lines, arrange: asOneCloud };
}

/** An entity or paper with its neighbours, and the neighbours of the nodes that the reader has opened. */
export function neighbourhoodPicture(centre, { opened, isShown, room, rows }) {
  const around = isPaper(centre) ? aroundPaper : papersNaming(centre).length > room * 0.33 ? aroundHub : aroundEntity;
  const { group, ties, ...account } = around(centre, isShown, room);
  for (const node of opened) {
    const neighbours = isPaper(node)
      ? entitiesAround(node)
      : papersNaming(node).toSorted((a, b) => b.subjects.includes(centre) - a.subjects.includes(centre));
    if (group.includes(node))
      group.push(...neighbours.filter((other) => isShown(other) && !group.includes(other)).slice(0, OPENED));
  }
  if (opened.length)
    account.coverage += ` Also up to ${OPENED} neighbours of ${opened.map((node) => node.short).join(" and of ")}.`;
  const others = group.filter((node) => node !== centre && isShown(node));
  const papersOf = (entity) => (isPaper(centre) ? 2 : sharedPapers(centre, entity).length || 1);
  const marks = [{ node: centre, radius: 15, emphasis: "lead" }, ...marksFor(others, papersOf, ties ? 6.5 : 11)];
  for (const mark of marks.slice(1)) mark.opened = opened.includes(mark.node);
  const quoted = quotedLines([centre, ...others], [centre, ...opened]);
  if (!ties) {
    for (const mark of marks.slice(1))
      mark.note = quoted.find(({ ends }) => ends[0] === mark.node && ends[1] === centre)?.note;
    return { ...cloud(marks, quoted), ...account };
  }

  const lines = [...ties.filter(({ ends }) => isShown(ends[1])), ...quoted.filter((line) => !line.faint)];
  const longest = Math.max(others.filter(isPaper).length, others.filter((node) => !isPaper(node)).length);
  if (opened.length || longest > rows) return { ...cloud(marks, lines), ...account };
  for (const mark of marks.slice(1)) {
    const line = lines.find(({ ends }) => ends.includes(mark.node));
    Object.assign(mark, { side: isPaper(mark.node) ? "right" : "left", note: line.note });
  }
  return { marks, lines: lines.map((line) => ({ ...line, curved: true })), arrange: asWings, ...account };
}

/** The papers that two entities share, and what else several of those papers link to. */
export function bothPicture(first, second, { isShown, room }) {
  const foci = [first, second];
  const shared = sharedPapers(first, second);
  const shown = shared.filter(isShown).slice(0, Math.round(room * 0.4));
  const related = commonest(shown, entitiesAround).filter(
    ([other]) => !foci.some((focus) => other.lineage.includes(focus)),
  );
  const allowed = related.filter(([other, group]) => isShown(other) && (group.length > 1 || shown.length < FEW_PAPERS));
  const others = new Map(allowed.slice(0, Math.round(room * 0.2)));
  const marks = [
    ...foci.map((node) => ({ node, radius: 15, emphasis: "lead" })),
    ...marksFor([...shown, ...others.keys()], (entity) => others.get(entity).length, 8),
  ];
  return {
    ...cloud(
      marks,
      quotedLines(
        marks.map(({ node }) => node),
        foci,
      ),
    ),
    coverage: `Showing ${newest(shown, shared)} with both, and ${outOf(others.size, related.length, "other thing")} in them.`,
    hasMore: shown.length < shared.filter(isShown).length || others.size < allowed.length,
  };
}

/** Every paper with all that it links to, or null if that is more than there is room for. */
export function wholePicture(isShown, room) {
  if (papers.length > FEW_PAPERS) return null;
  const all = unique([...papers, ...papers.flatMap(entitiesAround)]);
  if (all.length > 1.4 * room) return null;
  const group = all.filter(isShown);
  const marks = marksFor(group).map((mark) => (isPaper(mark.node) ? { ...mark, radius: 9, emphasis: "lead" } : mark));
  return {
    ...cloud(marks, quotedLines(group, papers)),
    coverage: `Showing ${group.length < all.length ? "all but what you have hidden" : "every paper and all that it links to"}.`,
  };
}
