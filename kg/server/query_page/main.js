// The address names an example or holds a query, so either can be bookmarked and the back button works.
import { fill, h } from "../shared/dom.js";
import { copy, toast } from "../shared/saving.js";
import { startTheme } from "../shared/theme.js";
import { compact, failure, fromResults, fromTurtle, notice } from "./answers.js";
import { coloured } from "./colouring.js";
import { endpoint, given, hash, post, state } from "./page.js";
import { parameterFields } from "./parameters.js";

const NO_SERVER = "The server does not answer. Is `kg serve` still running?";
const ON_PREFIXES = "Prefixes such as kg:, rdfs:, dcterms:, hardware: and technique: need no declaration.";
const byId = (id) => document.getElementById(id);
const [editor, answer, status] = ["query", "answer", "status"].map(byId);
const links = [...byId("examples").children];
let running = null;
/** The saved query that the address names, and its text with the address's parameters in it. */
let example = null;

function colour() {
  byId("coloured").replaceChildren(...coloured(editor.value), "\n");
  editor.scrollTo(0, 0); // Typing scrolls it before it has grown. Only their common frame may scroll.
}

const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

function describe() {
  const edited = editor.value !== example?.text;
  byId("title").textContent = edited ? "Your query" : example.title;
  fill(byId("notes"), withCode(edited ? ON_PREFIXES : example.notes));
  byId("parameters").hidden = edited || !example.parameters.length;
  for (const link of links) link.ariaCurrent = !edited && link.dataset.name === example.name ? "true" : null;
}

function edit(text) {
  editor.value = text;
  colour();
  describe();
}

/** Stops what is running, and returns the signal by which this will be stopped in turn. */
function begin() {
  running?.abort();
  running = new AbortController();
  answer.ariaBusy = "true";
  status.textContent = "Running…";
  return running.signal;
}

async function follow() {
  const { query, example: name = given.opening, ...values } = state();
  const named = given.examples.find((each) => each.name === name);
  const signal = begin();
  const setParameters = (changed) => (location.hash = hash({ example: name, ...changed }));
  const focused = document.activeElement.name;
  example = named && { ...named };
  fill(byId("parameters"), named && parameterFields(named, values, setParameters));
  edit(query ?? named?.text ?? "");
  if (focused) document.getElementsByName(focused)[0]?.focus();
  document.querySelector("#examples [aria-current]")?.scrollIntoView({ block: "nearest" });
  // Anyone can make a link, so a query that arrives in one waits to be read.
  if (query && !history.state?.ran) return show({ content: notice("Not run yet", "Read the query, then choose Run.") });
  if (!query && (!named || Object.keys(values).length)) {
    const { ok, text } = await read(
      fetch(`saved/${encodeURIComponent(name)}?${new URLSearchParams(values)}`, { signal }),
    );
    if (signal.aborted) return;
    if (!ok || !example) return show(failure(text));
    example.text = text.replace(/<(https:[^<>\s]+)>/g, (_, iri) => compact(iri));
    edit(example.text);
  }
  run();
}

async function read(request) {
  try {
    const reply = await request;
    return { ok: reply.ok, type: reply.headers.get("Content-Type"), text: await reply.text() };
  } catch {
    return { ok: false, text: NO_SERVER };
  }
}

async function run() {
  const [signal, query, started] = [begin(), editor.value, performance.now()];
  const { ok, type, text } = await read(post(endpoint, query, signal));
  const elapsed = performance.now() - started;
  const took = elapsed < 1000 ? `${Math.round(elapsed)} ms` : `${(elapsed / 1000).toFixed(1)} s`;
  const result = !ok ? failure(text) : type.startsWith("text/turtle") ? fromTurtle(text) : fromResults(text);
  const isAsSaved = given.examples.some((each) => each.text === query);
  const hints = ok && !isAsSaved && (await read(post(result.isEmpty ? "hints?empty" : "hints", query, signal)));
  if (signal.aborted) return;
  show({ ...result, summary: `${result.summary} · ${took}` }, hints.ok ? JSON.parse(hints.text) : []);
}

function show({ summary = "", content, buttons }, hints = []) {
  answer.ariaBusy = "false";
  fill(
    answer,
    hints.length > 0 &&
      h(
        "ul.hints",
        { role: "alert" },
        hints.map((hint) => h("li", hint)),
      ),
    content,
  );
  answer.scrollTo(0, 0);
  status.textContent = summary;
  fill(byId("downloads"), buttons);
}

/** Puts an edited query in the address, so that leaving for an example or the explorer does not lose it. */
function remember(ran) {
  if (editor.value === (state().query ?? example?.text)) return ran && history.replaceState({ ran }, "");
  history.pushState({ ran }, "", hash({ query: editor.value }));
}

function submit() {
  remember(true);
  run();
}

editor.addEventListener("input", () => {
  colour();
  describe();
});
editor.addEventListener("blur", () => remember(false));
byId("run").addEventListener("click", submit);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  submit();
});
byId("filter").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const link of links) link.hidden = !words.every((word) => link.textContent.toLowerCase().includes(word));
});
byId("curl").addEventListener("click", () => {
  const command = `curl ${endpoint} --data-urlencode 'query=${editor.value.replaceAll("'", "'\\''")}'`;
  if (copy({ "text/plain": command })) toast("Copied");
  else show({ summary: "Copy it from here", content: h("pre", command) });
});
addEventListener("popstate", follow);

startTheme(byId("theme"));
byId("endpoint").textContent = endpoint;
follow();
