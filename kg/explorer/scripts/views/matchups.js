// Who claims what against whom. A matchup is everything that one system or paper claims against one rival.
import { alphabetically, groupBy } from "../collections.js";

const LONGEST_CHAIN = 4;

export const isWin = (claim) => claim.outcome === "win";

/** A matchup's `win` is its most prominent, in speed if there is one: never the largest. */
function matchupsIn(claims) {
  return [...groupBy(claims, (claim) => claim.rivals)].flatMap(([rival, against]) =>
    [...groupBy(against, (claim) => [claim.by ?? claim.paper])].map(([by, group]) => ({
      by,
      rival,
      claims: group,
      win: group.find((claim) => isWin(claim) && claim.metric === "speed") ?? group.find(isWin),
    })),
  );
}

export const won = (matchups) => matchups.filter((matchup) => matchup.win);

export class Matchups {
  #byRival;
  #byCoveringName;
  #byClaimant;

  constructor(claims) {
    const matchups = matchupsIn(claims);
    this.#byRival = groupBy(matchups, (matchup) => [matchup.rival]);
    this.#byCoveringName = groupBy(matchups, (matchup) => matchup.rival.coveredBy);
    this.#byClaimant = groupBy(matchups, (matchup) => [matchup.by]);
    /** The most contested first. */
    this.rivals = [...this.#byRival.keys()].sort(
      (a, b) =>
        this.against(b).length - this.against(a).length ||
        b.papers.length - a.papers.length ||
        alphabetically(a.short, b.short),
    );
  }

  against(node) {
    return this.#byRival.get(node) ?? [];
  }

  /** Also against what its name covers: cuBLASLt for cuBLAS. */
  againstAllOf(node) {
    return this.#byCoveringName.get(node.key) ?? [];
  }

  by(node) {
    return this.#byClaimant.get(node) ?? [];
  }

  /** The rivals in groups that their winners join up, the largest first. A group with more than `most` matchups is taken apart. */
  groups(most) {
    const size = (rivals) => rivals.flatMap((rival) => this.against(rival)).length;
    const seen = new Set();
    const groups = [];
    for (const first of this.rivals) {
      if (seen.has(first)) continue;
      const group = new Set([first]);
      for (const rival of group) {
        seen.add(rival);
        for (const matchup of won(this.against(rival)))
          won(this.by(matchup.by)).forEach((next) => group.add(next.rival));
      }
      const rivals = [...group];
      groups.push(...(size(rivals) <= most ? [rivals] : rivals.map((rival) => [rival])));
    }
    return groups.sort((a, b) => size(b) - size(a));
  }

  /** The longest run of wins from a node on, `depth` at most, that passes none of `passed`. */
  #run(node, forward, passed, depth) {
    const runs = (depth ? won(forward ? this.by(node) : this.against(node)) : []).flatMap((matchup) => {
      const next = forward ? matchup.rival : matchup.by;
      return passed.includes(next) ? [] : [[matchup, ...this.#run(next, forward, [...passed, next], depth - 1)]];
    });
    return runs.reduce((best, run) => (run.length > best.length ? run : best), []);
  }

  /** Matchups in which each rival is the next one's winner. */
  chainThrough(node) {
    const after = this.#run(node, true, [node], LONGEST_CHAIN - 1);
    const passed = [node, ...after.map((matchup) => matchup.rival)];
    return [...this.#run(node, false, passed, LONGEST_CHAIN - after.length).reverse(), ...after];
  }

  /** Chains of two wins or more that share no step, the longest first. */
  chains() {
    const links = this.rivals.filter((rival) => won(this.by(rival)).length && won(this.against(rival)).length);
    const used = new Set();
    return links
      .map((node) => this.chainThrough(node))
      .sort((a, b) => b.length - a.length)
      .filter((chain) => {
        const isNew = chain.length > 1 && !chain.some((matchup) => used.has(matchup));
        if (isNew) chain.forEach((matchup) => used.add(matchup));
        return isNew;
      });
  }
}

/** Matchups in an order that keeps each winner's together and crosses few lines on the way to the rivals. */
export function withFewCrossings(matchups) {
  const middle = (places) => places.reduce((sum, place) => sum + place, 0) / places.length;
  const rivals = groupBy(matchups, (matchup) => [matchup.rival]);
  const winners = [...groupBy(matchups, (matchup) => [matchup.by]).values()];
  for (let round = 0; round < 4 && rivals.size > 1; round++) {
    const place = new Map(winners.map(([{ by }], at) => [by, at]));
    const height = ({ rival }) => middle(rivals.get(rival).map(({ by }) => place.get(by)));
    winners.sort((a, b) => middle(a.map(height)) - middle(b.map(height)));
    winners.forEach((own) => own.sort((a, b) => height(a) - height(b)));
  }
  return winners.flat();
}
