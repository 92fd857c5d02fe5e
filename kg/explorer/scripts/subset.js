// What part of the library the page holds.
import { counted, number } from "./dom.js";
import { about, papers } from "./library.js";

export const isCutShort = papers.length < about.selected;

/** Empty when it holds all. */
export const subsetInWords = [
  about.filters.length &&
    `${number(about.selected)} of the library's ${counted(about.library, "paper")}: ${about.filters.join("; ")}.`,
  isCutShort && `This page holds only the newest ${number(papers.length)} of ${counted(about.selected, "paper")}.`,
]
  .filter(Boolean)
  .join(" ");
