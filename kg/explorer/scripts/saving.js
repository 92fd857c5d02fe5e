// Handing something to the reader: a file, the clipboard, or a word on how it went.
import { fill, h } from "./dom.js";

let toastTimer;
export function toast(message) {
  const element = fill(document.getElementById("toast"), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 4000);
}

export function download(name, blob) {
  const address = URL.createObjectURL(blob);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * Puts text on the clipboard in several media types, and tells whether that worked. Unlike `navigator.clipboard`, the
 * copy event leaves the HTML as it is, and works on a page that is served without HTTPS.
 */
export function copy(byType) {
  const write = (event) => {
    for (const [type, text] of Object.entries(byType)) event.clipboardData.setData(type, text);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return isCopied;
}
