// The order of the table's rows, and the groups that they stand in.
import { alphabetically, groupBy } from "../collections.js";
import { claimFields } from "../library.js";
import { isCardAssumed } from "./figure-filters.js";

export const names = (entities) =>
  entities
    .map((entity) => entity.short)
    .sort(alphabetically)
    .join(", ");

/** Figures are ranked only within one of these groups. It is empty for a figure that has no size to go by. */
function rankingGroup({ rivals, card, metric, factor }) {
  if (!rivals.length || !factor) return "";
  return [`Against ${names(rivals)}`, card.length ? `on ${names(card)}` : "card not found", metric].join(" · ");
}

const SORT_KEYS = new Map([
  ["paper", (claim) => claim.paper.short],
  ["year", (claim) => claim.paper.date],
  ["figure", rankingGroup],
  ["against", (claim) => claim.against.map((rival) => rival.words).join(", ")],
  ...claimFields
    .filter((field) => field.heading)
    .map(({ key, heading, holdsEntities }) => [
      heading.toLowerCase(),
      (claim) => (holdsEntities ? names(claim[key]) : String(claim[key] ?? "")),
    ]),
]);

export const isSortable = (column) => SORT_KEYS.has(column);

const columnOf = (order = "") => order.replace(/^-/, "");

/** The title of the group that a row stands in, or nothing. */
export function groupTitle(claim, state) {
  if (columnOf(state.sort) === "figure") return rankingGroup(claim) || "Not ranked: no named rival, or no factor";
  const isApart = !isSortable(columnOf(state.sort)) && isCardAssumed(claim, state);
  return isApart && "In papers that use it, but no card was found for the figure";
}

/** `state.sort` is a column, after a minus sign for descending. What was not found always comes last. */
export function sorted(found, state) {
  const column = columnOf(state.sort);
  if (!isSortable(column)) {
    const fullness = (claim) =>
      2 * (claim.against.length > 0) + (claim.card.length > 0) - 4 * isCardAssumed(claim, state);
    return found.toSorted((a, b) => fullness(b) - fullness(a));
  }
  const sign = state.sort.startsWith("-") ? -1 : 1;
  const keyed = found.map((claim) => ({ claim, key: SORT_KEYS.get(column)(claim) }));
  const groups = groupBy(keyed, ({ key }) => [key]);
  const byGroupAndSize = (a, b) =>
    groups.get(b.key).length - groups.get(a.key).length ||
    alphabetically(a.key, b.key) ||
    sign * (a.claim.factor - b.claim.factor);
  const compare = column === "figure" ? byGroupAndSize : (a, b) => sign * alphabetically(a.key, b.key);
  return keyed.sort((a, b) => (a.key && b.key ? compare(a, b) : !a.key - !b.key)).map(({ claim }) => claim);
}
