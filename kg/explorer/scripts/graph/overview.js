// The picture that the map opens with: the main entities, on islands.
import { groupBy, unique } from "../collections.js";
import { entities, nodes } from "../library.js";
import { ISLAND, asIslands } from "./arrange.js";
import { marksFor, outOf, tie } from "./pictures.js";

/** The map that kg/explorer/overview.py laid out, in vis-network's terms. */
export const opening = JSON.parse(document.getElementById("overview").textContent);

/** Lines for each entity within its island, and for each island to the others. */
const [TIES, BRIDGES] = [2, 1];

/** An island goes by the name that has the most papers and ties in it, a technique before anything else. */
function emphasizeLeads(marks, lines) {
  const ties = groupBy(lines, (line) => (line.faint ? [] : line.ends));
  const standing = ({ node }) =>
    node.papers.length * Math.sqrt(ties.get(node)?.length ?? 0) * (node.kind === "technique" ? 3 : 1);
  for (const [community, group] of groupBy(marks, (mark) => [mark.community])) {
    const [lead] = group.toSorted((a, b) => standing(b) - standing(a));
    if (community >= 0 && group.length >= ISLAND) lead.emphasis = "lead";
  }
}

/** The main entities, each tied to those that it most often shares a paper with. */
export function overviewPicture(isShown, count) {
  const allowed = opening.nodes.filter((position) => isShown(nodes.get(position.id)));
  const placed = allowed.slice(0, count);
  const marks = marksFor(placed.map((position) => nodes.get(position.id))).map((mark, at) => ({
    ...mark,
    x: placed[at].x,
    y: placed[at].y,
    community: placed[at].community,
  }));
  marks.sort((a, b) => b.radius - a.radius);
  for (const mark of marks.slice(0, marks.length / 4)) mark.emphasis = "major";
  const communities = new Map(placed.map((position) => [position.id, position.community]));
  const edges = opening.edges
    .filter((edge) => communities.has(edge.from) && communities.has(edge.to))
    .sort((a, b) => b.strength - a.strength);
  const isBridge = (edge) => communities.get(edge.from) !== communities.get(edge.to);
  const best = (group, keyOf, limit) =>
    [...groupBy(group, (edge) => [keyOf(edge.from), keyOf(edge.to)]).values()].flatMap((each) => each.slice(0, limit));
  const strongest = unique([
    ...best(
      edges.filter((edge) => !isBridge(edge)),
      (id) => id,
      TIES,
    ),
    ...best(edges.filter(isBridge), (id) => communities.get(id), BRIDGES),
    ...best(
      edges.toSorted((a, b) => isBridge(a) - isBridge(b)),
      (id) => id,
      1,
    ),
  ]);
  const lines = strongest.map((edge) => ({ ...tie(nodes.get(edge.from), nodes.get(edge.to)), faint: isBridge(edge) }));
  emphasizeLeads(marks, lines);
  return {
    marks,
    lines,
    arrange: asIslands,
    coverage: `Showing ${outOf(placed.length, entities.filter((entity) => entity.links.length || entity.papers.length).length, "thing")}, and only their strongest ties.`,
    hasMore: placed.length < allowed.length,
  };
}
