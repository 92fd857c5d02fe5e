// Draws a picture with vis-network, and turns pointing and clicking into highlights and addresses.
import { counted, fill, h } from "../dom.js";
import { about, isPaper, nodes, papersNaming } from "../library.js";
import { choosing, current, go, toggled } from "../state.js";
import { createLabels, placeLabels } from "./labels.js";
import { css, paintThemes, themeColour } from "./paint.js";
import { opening } from "./overview.js";

// vis-network's `size` means something else for each shape. These factors even out their weight.
const SHAPE_SIZES = {
  dot: 1,
  square: 0.88,
  diamond: 1.15,
  triangle: 0.95,
  triangleDown: 0.95,
  hexagon: 1.05,
  star: 1.4,
};
const OPTIONS = {
  physics: opening.options.physics.enabled,
  interaction: {
    ...opening.options.interaction,
    hoverConnectedEdges: false,
    selectConnectedEdges: false,
    zoomSpeed: 0.6,
  },
  layout: { improvedLayout: false, randomSeed: 1 },
  nodes: { borderWidth: 1.5, chosen: false, font: { size: 0 } },
  edges: { chosen: false, smooth: opening.options.edges.smooth.enabled },
};

const CURVE = { enabled: true, type: "cubicBezier", forceDirection: "horizontal", roundness: 0.55 };

const pairOf = (line) => line.ends.map((node) => node.key).join("|");

/** A quote's line has the colour of the entity that it names. */
function hueOf({ ends: [first, second] }) {
  if (!isPaper(first) || isPaper(second)) return null;
  return about.kinds[second.kind].colour.match(/\w\w/g).map((digits) => parseInt(digits, 16));
}

export class Canvas {
  #surface = h("div");
  #labels = h("div.labels");
  #tip = h("p.tip", { hidden: true });
  #marks = new vis.DataSet();
  #lines = new vis.DataSet();
  #picture = { marks: [], lines: [] };
  #network;
  #colours;
  #home = 1;
  #pair;

  constructor() {
    const button = (text, label, onclick) => h("button.icon", { onclick, title: label, "aria-label": label }, text);
    const zoom = (factor) => () => this.#network.moveTo({ scale: this.#network.getScale() * factor });
    this.controls = h(
      "nav.zoom",
      { "aria-label": "Zoom" },
      button("+", "Zoom in", zoom(1.3)),
      button("−", "Zoom out", zoom(1 / 1.3)),
      button("⌂", "Fit the window", () => this.#goHome()),
    );
    this.element = h("div.canvas", this.#surface, this.#labels, this.#tip);
  }

  draw(picture) {
    this.#colours = Object.fromEntries(
      ["edge", "ground", "land", "line", "accent"].map((name) => [name, themeColour(name)]),
    );
    this.#network ??= this.#start();
    this.#tip.hidden = true;
    createLabels(this.#labels, picture.marks);
    this.#picture = picture;
    if (picture.marks.length)
      this.#home = picture.arrange(picture, this.element.clientWidth, this.element.clientHeight);
    this.#lines.clear();
    this.#marks.clear();
    this.#marks.add(
      picture.marks.map(({ node, x, y, radius }) => {
        const { shape, colour } = about.kinds[node.kind];
        return {
          id: node.key,
          label: node.short,
          x,
          y,
          shape,
          size: radius * SHAPE_SIZES[shape],
          color: { background: colour, border: css(this.#colours.ground) },
        };
      }),
    );
    this.#lines.add(
      picture.lines.map((line) => ({
        id: pairOf(line),
        from: line.ends[0].key,
        to: line.ends[1].key,
        dashes: line.dashed ? [4, 4] : false,
        smooth: line.curved ? CURVE : false,
      })),
    );
    this.#highlight();
    this.#network.setSize("100%", "100%");
    this.#goHome();
  }

  /** Keeps one line lit while its evidence is open. */
  choose(pair) {
    this.#pair = pair;
    this.#highlight();
  }

  /** The marks and lines as an image, `density` times their size on screen. */
  snapshot(density) {
    // The backing store follows the screen's density, so that is raised for one frame.
    const usual = Object.getOwnPropertyDescriptor(window, "devicePixelRatio");
    const redraw = () => (this.#network.setSize("100%", "100%"), this.#network.redraw());
    window.devicePixelRatio = density;
    redraw();
    const address = this.#surface.querySelector("canvas").toDataURL();
    Object.defineProperty(window, "devicePixelRatio", usual);
    redraw();
    return address;
  }

  #goHome() {
    this.#network.moveTo({ position: { x: 0, y: 0 }, scale: this.#home });
    this.#network.redraw();
  }

  #start() {
    const network = new vis.Network(
      this.#surface,
      { nodes: this.#marks, edges: this.#lines },
      { ...OPTIONS, autoResize: false },
    );
    window.network = network; // As on any pyvis page.
    this.#surface.firstChild.tabIndex = -1;
    network.on("dragging", () => {
      const positions = network.getPositions();
      this.#picture.marks.forEach((mark) => Object.assign(mark, positions[mark.node.key]));
    });
    network.on("beforeDrawing", (context) => paintThemes(context, this.#picture.marks, this.#colours));
    network.on("afterDrawing", () =>
      placeLabels(this.#labels, this.#picture.marks, (mark) => network.canvasToDOM(mark), network.getScale()),
    );
    network.on("hoverNode", ({ node }) => this.#pointAt(nodes.get(node)));
    network.on("hoverEdge", ({ edge, pointer }) => this.#pointAtLine(edge, pointer.DOM));
    for (const name of ["blurNode", "blurEdge", "dragStart", "zoom"]) network.on(name, () => this.#pointAt(null));
    network.on("click", ({ nodes: [key], edges: [pair], event }) => {
      network.unselectAll();
      if (key) go(event.srcEvent.shiftKey ? this.#expanding(key) : choosing(nodes.get(key)));
      else if (pair) go({ pair });
    });
    this.#listenToLabels();
    return network;
  }

  #expanding(key) {
    return current().node && !current().and ? { open: toggled(current().open, key) } : choosing(nodes.get(key));
  }

  #listenToLabels() {
    const on = (name, listener) => this.#labels.addEventListener(name, listener);
    const pointAtLabel = (target) => this.#pointAt(nodes.get(target.closest(".label").dataset.key));
    on("pointermove", ({ target }) => target.closest(".pointed") || pointAtLabel(target));
    on("focusin", ({ target }) => target.matches(":focus-visible") && pointAtLabel(target));
    for (const name of ["pointerout", "focusout"]) on(name, () => this.#pointAt(null));
    on("click", (event) => {
      if (!event.shiftKey && !event.target.matches(".expand")) return;
      event.preventDefault();
      go(this.#expanding(event.target.closest(".label").dataset.key));
    });
    on("wheel", (event) => {
      event.preventDefault();
      this.#surface.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", event));
    });
  }

  #pointAt(node) {
    this.#highlight(node);
    this.#surface.style.cursor = node ? "pointer" : "";
    this.#tip.hidden = true;
    const mark = this.#picture.marks.find((each) => each.node === node);
    if (!mark) return;
    const detail = [
      about.kinds[node.kind].singular,
      isPaper(node) ? node.date : counted(papersNaming(node).length, "paper"),
    ];
    const { x, y } = this.#network.canvasToDOM({ x: mark.x, y: mark.y - mark.radius });
    this.#showTip({ x, y }, node.label, detail.filter(Boolean).join(" · "));
  }

  #pointAtLine(pair, pointer) {
    const line = this.#picture.lines.find((each) => pairOf(each) === pair);
    this.#highlight(null, pair);
    this.#surface.style.cursor = "pointer";
    this.#showTip(pointer, line.ends.map((node) => node.short).join(" — "), `${line.text}. Click for the sentences.`);
  }

  #showTip({ x, y }, title, text) {
    const tip = fill(this.#tip, h("strong", title), h("span.muted", text));
    tip.hidden = false;
    const left = Math.max(4, Math.min(x - tip.offsetWidth / 2, this.element.clientWidth - tip.offsetWidth - 4));
    const above = y - tip.offsetHeight - 8;
    Object.assign(tip.style, { left: `${left}px`, top: `${above > 0 ? above : y + 56}px` });
  }

  /** Lights a node's lines and fades all that they do not reach, or lights one line. */
  #highlight(node, pair = this.#pair) {
    const { marks, lines } = this.#picture;
    const isLit = (line) => (node ? line.ends.includes(node) : pairOf(line) === pair);
    const near = new Set([node, ...lines.filter(isLit).flatMap((line) => line.ends)]);
    const isFaded = (mark) => Boolean(node) && !near.has(mark.node);
    const colour = (line) =>
      isLit(line)
        ? css(this.#colours.accent)
        : css(hueOf(line) ?? this.#colours.edge, node ? 0.08 : line.faint ? (hueOf(line) ? 0.42 : 0.28) : 0.6);
    this.#lines.update(
      lines.map((line) => ({ id: pairOf(line), color: colour(line), width: line.width + (isLit(line) ? 0.7 : 0) })),
    );
    this.#marks.update(marks.map((mark) => ({ id: mark.node.key, opacity: isFaded(mark) ? 0.2 : 1 })));
    for (const mark of marks) {
      mark.label.element.classList.toggle("faded", isFaded(mark));
      mark.label.element.classList.toggle("pointed", mark.node === node);
    }
  }
}
