// A card, technique, library or system: what it is, and the papers in each role.
import { commonest, groupBy, unique } from "../collections.js";
import { counted, h, joined, number } from "../dom.js";
import { ROLES, hueStyle, paperEntry, quote } from "../evidence.js";
import { figureLine } from "../figures.js";
import {
  about,
  architectureOf,
  claims,
  entities,
  excludeEachOther,
  figuresAbout,
  isAbsolute,
  isAgainst,
  isGroupName,
  linksCoveredBy,
  namedBy,
  papersNaming,
  reach,
  sharedPapers,
  years,
} from "../library.js";
import { pagedList } from "../paging.js";
import { NOTHING_CHOSEN, afresh, current, listed, to, toView, toggled } from "../state.js";
import { listedFigures } from "../views/figure-filters.js";
import { chip, facts, glyph, nodeLink, section } from "../widgets.js";

const CHIPS = 10;
const FIGURES = 3;
const FEWEST_YEARS = 4;

function specifications(entity) {
  const { year, memory_gb, bandwidth_gbs, power_w, compute_capability, variant } = entity.specs;
  const architecture = architectureOf(entity);
  const inUnit = (value, unit) => value && `${number(value)} ${unit}`;
  const list = facts([
    ["Architecture", architecture && architecture !== entity && nodeLink(architecture)],
    ["Segment", entity.segment],
    ["Year", year && String(year)],
    ["Memory", inUnit(memory_gb, "GB")],
    ["Bandwidth", inUnit(bandwidth_gbs, "GB/s")],
    ["Power", inUnit(power_w, "W")],
    ["Compute capability", compute_capability],
  ]);
  return [
    list.children.length > 0 && list,
    variant && h("p.note", `Figures are for: ${variant}. Papers may have used another version.`),
    entity.kind === "hardware" &&
      !entity.catalogued &&
      h("p.note", "Not in the catalogue, so it has no specifications."),
  ];
}

/** Buttons that open the table. Each counts the very rows that it leads to. */
function claimButtons({ key, kind }) {
  const { metric } = current();
  const button = (filters, noun, ending, isCounted = () => true) => {
    const count = listedFigures(afresh(filters)).filter(isCounted).length;
    const text = `${counted(count, metric ? noun.replace(/\w+$/, `${metric} $&`) : noun)} ${ending}`;
    return count > 0 && h("a.button", toView({ view: "claims", ...filters }), text);
  };
  const onIt = { [kind === "hardware" ? "card" : "architecture"]: key, stated: "yes" };
  return [
    button(onIt, "claim", "on it"),
    button({ ...onIt, absolute: "yes" }, "absolute figure", "too", isAbsolute),
    button({ baseline: key }, "claim", "against it"),
    button({ workload: key }, "claim", "for it"),
    button({ [kind === "technique" ? "technique" : "using"]: key }, "claim", "in papers that use it"),
  ];
}

function actions(entity) {
  const button = (state, text) => h("a.button", toView(state), text);
  const isContested = claims.some(
    (claim) => !claim.ofOthers && claim.rivals.length && (claim.by === entity || isAgainst(claim, entity)),
  );
  const { view = about.view, hide } = current();
  return h(
    "div.actions",
    view !== "map" && button({ view: "map", node: entity.key }, "Show on the map"),
    claimButtons(entity),
    isContested && button({ view: "beats", rival: entity.key }, "Who beats whom"),
    view === "map" &&
      h(
        "a.button",
        to({ ...NOTHING_CHOSEN, hide: toggled(hide, entity.key) }),
        listed(hide).includes(entity.key) ? "Stop hiding" : "Hide from the map",
      ),
  );
}

/** A column for each year, as high as the entity's share of that year's papers. */
function trend(entity) {
  const own = groupBy(entity.papers, (paper) => (paper.year ? [paper.year] : []));
  if (own.size < FEWEST_YEARS) return null;
  const last = Math.max(...years.keys());
  const first = Math.max(Math.min(...years.keys()), Math.min(...own.keys(), last - 9));
  const span = Array.from({ length: last - first + 1 }, (_, at) => String(first + at));
  const tally = (year) => [own.get(year)?.length ?? 0, years.get(year)?.papers.length ?? 0];
  const share = (year) => tally(year)[0] / (tally(year)[1] || 1);
  const highest = Math.max(...span.map(share));
  const column = (year) => {
    const label = `${year}: ${tally(year).map(number).join(" of ")} papers`;
    const bar = h("i", { style: `height: ${(100 * share(year)) / highest}%` });
    return own.has(year)
      ? h("a", { ...to({ pair: `${year}|${entity.key}` }), title: label, "aria-label": label }, bar)
      : h("span");
  };
  return h(
    "figure.trend",
    h("div", { style: hueStyle(entity) }, span.map(column)),
    h(
      "figcaption",
      h("span", first),
      `Share of each year's papers, at most ${Number((100 * highest).toPrecision(2))}%`,
      h("span", last),
    ),
  );
}

/** The figures that a paper gives against the entity, on it or for it. */
function figures(paper, entity) {
  const draw = (figure) => h("li", figureLine(figure));
  const found = figuresAbout(paper, entity);
  return found.length > 0 && pagedList(found, draw, { first: FIGURES, noun: "figure" });
}

/** The papers in one role. One that names something below the entity says which. */
function role(relation, links, entity) {
  const byPaper = [...groupBy(links, (link) => [link.paper])];
  function entry([paper, group]) {
    const named = unique(group.filter((link) => link.entity !== entity).map((link) => link.entity.short));
    const through = named.length > 0 && h("p.result", `Names ${named.join(", ")}`);
    return paperEntry(paper, through, quote(group[0]), figures(paper, entity));
  }
  const isOfCards = entity.kind === "architecture" && relation === "usesHardware";
  const ending = relation === "introduces" && links.some((link) => link.entity !== entity) ? " or a version" : "";
  return section(
    isOfCards ? "Ran on one of its cards" : ROLES[relation][0] + ending,
    byPaper.length,
    pagedList(byPaper, entry),
  );
}

function roles(entity) {
  const links = linksCoveredBy(entity).filter((link) => reach(link).length || !link.paper.subjects.includes(entity));
  const byRole = groupBy(links, (link) => [link.relation]);
  const sections = Object.keys(ROLES)
    .filter((relation) => byRole.has(relation))
    .map((relation) => role(relation, byRole.get(relation), entity));
  const jump = (each) =>
    h(
      "button.chip",
      { onclick: () => each.scrollIntoView() },
      [...each.firstChild.childNodes].map((part, at) => (at ? h("small", part.textContent) : part.textContent)),
    );
  return [sections.length > 1 && h("div.chips.contents", sections.map(jump)), sections];
}

function relatives(entity) {
  const chips = (title, group) => group.length > 0 && section(title, null, h("div.chips", group));
  const ranked = (group) =>
    group
      .toSorted((a, b) => b.papers.length - a.papers.length)
      .map((each) => chip(each, undefined, { count: papersNaming(each).length || null }));
  const isConcept = ["technique", "feature", "format", "bottleneck"].includes(entity.kind);
  // A family that no paper names by itself has no panel, so its versions lead to each other.
  const families = entity.coveredBy.filter((key) => isGroupName(key) && /^(software|workload|name)\//.test(key));
  const versions = entities.filter(
    (other) => other !== entity && other.coveredBy.some((key) => families.includes(key)),
  );
  const cooccurring = commonest(entity.papers, namedBy)
    .filter(([other, group]) => group.length > 1 && !other.lineage.includes(entity) && !entity.above.includes(other))
    .filter(([other]) => !excludeEachOther(entity, other))
    .slice(0, CHIPS);
  return [
    chips(
      "Often in the same paper",
      cooccurring.map(([other]) =>
        chip(other, { pair: `${entity.key}|${other.key}` }, { count: sharedPapers(entity, other).length }),
      ),
    ),
    chips(entity.kind === "architecture" ? "Includes" : isConcept ? "Narrower" : "Its versions", ranked(entity.below)),
    chips("Other versions", ranked(versions)),
  ];
}

export function entityPanel(entity) {
  const broader = entity.kind === "hardware" ? [] : entity.above;
  const kind = [
    about.kinds[entity.kind].singular,
    entity.kind === "architecture" && entity.vendor,
    counted(papersNaming(entity).length, "paper"),
  ];
  return [
    h("p.kicker", glyph(entity.kind), kind.filter(Boolean).join(" · ")),
    h("h2", entity.label),
    entity.definition && h("p", entity.definition),
    broader.length > 0 && h("p.note", "Under ", joined(broader.map((each) => nodeLink(each)))),
    specifications(entity),
    trend(entity),
    actions(entity),
    roles(entity),
    relatives(entity),
    entity.aliases && section("Also written", null, h("p.note", entity.aliases.join(", "))),
  ];
}
