// What the papers of a comparison share: names, figures against each other, and rivals.
import { groupBy, unique } from "../collections.js";
import { about, linkedBy, statementsOf } from "../library.js";

/**
 * The names that several papers have in these roles, each as `[key, statements]`. A broader name, such as Ampere, is
 * there only if it joins more papers than a narrower one.
 */
export function sharedNames(papers, relations) {
  const namesOf = ({ entity }) => [entity.key, ...(entity.sharedAs ?? [])];
  const statements = papers.flatMap((paper) => statementsOf(paper, ...relations));
  const groups = groupBy(statements, namesOf);
  const papersWith = (key) => unique(groups.get(key).map((each) => each.paper)).length;
  const implied = statements
    .map(namesOf)
    .flatMap((keys) =>
      keys.filter((key, at) => keys.slice(0, at).some((narrower) => papersWith(narrower) === papersWith(key))),
    );
  return [...groups].filter(([key]) => papersWith(key) > 1 && !implied.includes(key));
}

const ownClaims = (paper) => paper.results.filter((figure) => figure.outcome && !figure.ofOthers);

/** Each has a title, the first few figures of each paper that has any, and perhaps a warning. */
const contest = (title, claims, warning) => ({
  title,
  warning,
  figuresOf: (paper) => claims.filter((claim) => claim.paper === paper).slice(0, about.mostFromBody),
});

export function headToHead(papers) {
  return papers.flatMap((other) => {
    const systems = linkedBy(other, "introduces");
    const isAgainstIt = (claim) => claim.paper !== other && claim.rivals.some((rival) => systems.includes(rival));
    const claims = papers.flatMap(ownClaims).filter(isAgainstIt);
    return claims.length ? [contest(`Against ${other.short}`, claims)] : [];
  });
}

/** It sorts as text: a shared card counts for more than all later parts of the set-up. */
const likeness = (first, second) =>
  first.setUpKeys.map((key, part) => Number(key !== "" && key === second.setUpKeys[part])).join("");

/** Each paper's figure that is nearest to those chosen so far, or to any of another paper's. */
function mostAlike(claims) {
  const chosen = [];
  for (const own of groupBy(claims, (claim) => [claim.paper]).values()) {
    const others = chosen.length ? chosen : claims.filter((claim) => !own.includes(claim));
    const nearness = (claim) => Math.max(...others.map((other) => likeness(claim, other)));
    chosen.push(own.reduce((best, claim) => (nearness(claim) > nearness(best) ? claim : best)));
  }
  return chosen;
}

function notComparable(claims) {
  const ofSetUp = about.setUpParts.map((name, part) => {
    const keys = unique(claims.map((claim) => claim.setUpKeys[part]));
    return keys.filter(Boolean).length > 1 ? `different ${name}s` : keys.includes("") && `${name} not found`;
  });
  const ofFields = Object.entries(about.mismatches).map(
    ([field, words]) => claims.some((claim) => claim[field] !== claims[0][field]) && words,
  );
  const reasons = [...ofSetUp, ...ofFields].filter(Boolean);
  return reasons.length ? `Not comparable: ${reasons.join("; ")}.` : null;
}

export function sameRival(papers) {
  const measured = papers.flatMap(ownClaims).filter((claim) => claim.metric !== "other");
  return [...groupBy(measured, (claim) => claim.rivals)].flatMap(([rival, against]) =>
    [...groupBy(against, (claim) => [claim.metric])]
      .filter(([, claims]) => claims.some((claim) => claim.paper !== claims[0].paper))
      .map(([metric, claims]) => [metric, mostAlike(claims)])
      .map(([metric, claims]) => contest(`${rival.short}, in ${metric}`, claims, notComparable(claims))),
  );
}
