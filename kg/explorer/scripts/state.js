// What is shown lives after the # of the URL, so that every view can be bookmarked and the back button works.

/** What the panel shows, and what the map is around. Choosing something else clears all of these. */
export const NOTHING_CHOSEN = { node: null, at: null, pair: null, and: null, open: null, size: null };

export const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** An empty value leaves its key out. */
function address(state) {
  const entries = Object.entries(state).filter(([, value]) => value);
  return `#${String(new URLSearchParams(entries)).replaceAll("%2F", "/")}`;
}

/** The address of the current state with these changes. */
export const href = (changes) => address({ ...current(), ...changes });

/** The state of another view. Of the current one, only the metric goes along. */
export const afresh = (state) => ({ metric: current().metric, ...state });

export const hrefAfresh = (state) => address(afresh(state));

export function go(changes, { replace = false } = {}) {
  if (replace) location.replace(href(changes));
  else location.hash = href(changes);
}

/** A link may outlive the state in which it was made, so its address is renewed before each use. */
function renewed(addressNow) {
  const renew = (event) => event.currentTarget.setAttribute("href", addressNow());
  return { href: addressNow(), onpointerdown: renew, onclick: renew };
}

/** The attributes of a link that changes part of the state. */
export const to = (changes) => renewed(() => href(changes));

/** The attributes of a link to another view. */
export const toView = (state) => renewed(() => hrefAfresh(state));

export const choosing = (node, at) => ({ ...NOTHING_CHOSEN, node: node.key, at });

// A key that holds several values separates them with a bar.
export const listed = (value) => (value ? value.split("|") : []);

export function toggled(value, item) {
  const items = listed(value);
  return (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]).join("|");
}
