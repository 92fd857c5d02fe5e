import { h } from "../shared/dom.js";
import { given } from "./page.js";

const TOKEN = new RegExp(given.tokens.map(([kind, pattern]) => `(?<${kind}>${pattern})`).join("|"), "g");
const LONGEST = 20_000;

/** A query as nodes that hold exactly its text. */
export function coloured(query) {
  if (query.length > LONGEST) return [query];
  const nodes = [];
  let done = 0;
  for (const match of query.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    nodes.push(query.slice(done, match.index), h(`span.token-${kind}`, match[0]));
    done = match.index + match[0].length;
  }
  return [...nodes, query.slice(done)];
}
