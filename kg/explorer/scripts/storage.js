// What outlives a step of the history. A browser may refuse storage, and a value then lasts as long as the page.

/** `area` is "localStorage" or "sessionStorage". */
export function stored(area, name, initial) {
  const key = `gpu-paper-kg:${name}`;
  let value = initial;
  return {
    get() {
      try {
        value = JSON.parse(window[area].getItem(key)) ?? value;
      } catch {}
      return value;
    },
    set(next) {
      value = next;
      try {
        window[area].setItem(key, JSON.stringify(next));
      } catch {}
    },
  };
}
