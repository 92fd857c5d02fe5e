// What the map draws. A picture has marks (a node with a radius), lines (two nodes), a way to arrange them, and a
// sentence on what it leaves out.
import { counted, number } from "../dom.js";
import { isPaper, sharedEntities, sharedPapers } from "../library.js";

const PAPER_RADIUS = 6;

export const outOf = (shown, all, noun) =>
  shown < all ? `${number(shown)} of ${counted(all, noun)}` : counted(all, noun);

/** Area follows the number of papers. */
export function marksFor(group, papersOf = (entity) => entity.papers.length, largest = 13) {
  const most = Math.max(12, ...group.filter((node) => !isPaper(node)).map(papersOf));
  return group.map((node) => ({
    node,
    radius: isPaper(node) ? PAPER_RADIUS : 3.5 + largest * Math.sqrt(papersOf(node) / most),
  }));
}

/** A line between two entities that share papers, or two papers that share entities. */
export function tie(first, second) {
  if (isPaper(first)) {
    const [rarest, ...others] = sharedEntities(first, second).sort((a, b) => a.papers.length - b.papers.length);
    const note = `${rarest.short}${others.length ? ` +${others.length}` : ""}`;
    return {
      ends: [first, second],
      width: 0.9,
      length: 1.6,
      note,
      text: `${counted(others.length + 1, "thing")} in common`,
    };
  }
  const shared = sharedPapers(first, second).length;
  const strength = shared / Math.sqrt(first.papers.length * second.papers.length);
  return {
    ends: [first, second],
    width: 0.7 + 1.4 * strength,
    note: counted(shared, "paper"),
    text: `${counted(shared, "paper")} with both`,
  };
}
