// Light or dark. It is no part of the address, so Back keeps it. The query page of `kg serve` shares this file.
import { stored } from "./storage.js";

const choice = stored("localStorage", "theme", "");
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export const themeIsDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);

/** Makes the button switch the theme. The window gets a `themechange` event whenever the colours may have changed. */
export function startTheme(button) {
  function apply() {
    root.dataset.theme = choice.get();
    dispatchEvent(new Event("themechange"));
  }
  button.addEventListener("click", () => {
    choice.set(themeIsDark() ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  addEventListener("pageshow", (event) => event.persisted && apply());
  apply();
}
