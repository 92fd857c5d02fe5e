// What the other scripts share. Those under ../shared/ are the explorer's.

export const given = JSON.parse(document.getElementById("given").textContent);

export const state = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The part of an address after the #. An empty value leaves its key out. */
export const hash = (values) => `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;

export const endpoint = new URL("sparql", location.href).href;

export function post(address, query, signal) {
  const headers = {
    "Content-Type": "application/sparql-query",
    Accept: "application/sparql-results+json, text/turtle",
  };
  return fetch(address, { method: "POST", headers, body: query, signal });
}
