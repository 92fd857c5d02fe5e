// Saves a view as a PNG for a slide: its title, picture, legend, filters and what it leaves out, without the controls.
import { counted, h } from "./dom.js";
import { papers } from "./library.js";
import { download, toast } from "./saving.js";
import { subsetInWords } from "./subset.js";
import { themeIsDark } from "./theme.js";

const DENSITY = 3;
/** Browsers refuse a larger canvas. */
const LONGEST_SIDE = 16_000;
const CONTROLS = "button, .button, input, .toolbar, .zoom, .hubs, .tip, .hint, .coverage a, .footnote a";
const NOT_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

/** What the controls say, since the picture has none: the filters that are set, and the papers that it rests on. */
function origin(view) {
  const setting = (control) => {
    if (control.type === "checkbox") return control.checked && control.labels[0].textContent;
    const value = control.selectedOptions?.[0].textContent.replace(/ \([\d,]+\)$/, "") ?? `“${control.value}”`;
    return control.value && `${control.ariaLabel}: ${value}`;
  };
  const filters = [...view.querySelectorAll(".toolbar:not(.axes) :is(select, input)")].map(setting).filter(Boolean);
  const unlabelled = view.querySelectorAll(".label.crowded").length;
  return h(
    "p.origin",
    unlabelled > 0 && `${counted(unlabelled, "name")} did not fit. `,
    filters.length > 0 && `Filters · ${filters.join(" · ")}. `,
    "GPU paper graph. ",
    subsetInWords || `From a library of ${counted(papers.length, "paper")}.`,
  );
}

/** A copy of the view in which an image stands for the canvas, since only markup gets into the picture. */
function copyOf(view, drawing) {
  const copy = view.cloneNode(true);
  copy.querySelectorAll("[data-caption]").forEach((more) => more.replaceWith(h("p.footnote", more.dataset.caption)));
  copy.append(origin(view));
  copy.querySelectorAll(CONTROLS).forEach((control) => control.remove());
  const canvas = view.querySelector("canvas");
  if (canvas) {
    const { clientWidth: width, clientHeight: height } = canvas;
    copy.querySelector("canvas").replaceWith(h("img", { src: drawing(DENSITY), width, height }));
    copy.querySelector(".canvas").style.cssText = `flex: none; height: ${height}px`;
  }
  copy.classList.add("snapshot");
  copy.style.width = `${view.scrollWidth}px`;
  copy.style.colorScheme = themeIsDark() ? "dark" : "light";
  return copy;
}

async function save(name, view, drawing) {
  const copy = document.body.appendChild(copyOf(view, drawing));
  const { offsetWidth: width, offsetHeight: height } = copy;
  copy.remove();
  const markup = new XMLSerializer().serializeToString(
    h("body", document.getElementById("style").cloneNode(true), copy),
  );
  const frame = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = h("img", {
    src: `data:image/svg+xml,${encodeURIComponent(frame.replace(NOT_XML, "").toWellFormed())}`,
  });
  await image.decode();
  const density = Math.min(DENSITY, LONGEST_SIDE / Math.max(width, height));
  const picture = h("canvas", { width: Math.round(width * density), height: Math.round(height * density) });
  picture.getContext("2d").drawImage(image, 0, 0, picture.width, picture.height);
  picture.toBlob((blob) => download(`${name}.png`, blob));
}

/** For a view with a canvas, `drawing(density)` gives the address of an image of it. */
export function saveImageButton(name, drawing) {
  const onclick = ({ target }) =>
    save(name, target.closest(".view"), drawing).catch(() => toast("This browser cannot save the view as an image"));
  return h("button", { onclick }, "Save image");
}
