// The arrow keys move among the days, and Tab stops only once in each year, month or list of them.
// A day's `data-at` is its place. The element around the days says how many places a step across or down is.

const MOVES = { ArrowLeft: ["across", -1], ArrowRight: ["across", 1], ArrowUp: ["down", -1], ArrowDown: ["down", 1] };
const fieldOf = (day) => day.closest("[data-down]");
const partOf = (day) => day.closest("details, [data-down]");
const placeOf = (day) => Number(day.dataset.at);
const stops = new Map();

function makeStop(day) {
  const old = stops.get(partOf(day));
  if (old) old.tabIndex = -1;
  day.tabIndex = 0;
  stops.set(partOf(day), day);
}

/** Where a key leads from a day. A step onto a day with no game goes on to the next that has one. */
function destination(from, key) {
  const field = fieldOf(from);
  const days = [...field.querySelectorAll("[data-at]")].filter((day) => fieldOf(day) === field);
  days.sort((one, other) => placeOf(one) - placeOf(other));
  if (key === "Home" || key === "End") return days.at(key === "Home" ? 0 : -1);
  const [axis, sign] = MOVES[key];
  const wanted = placeOf(from) + sign * Number(field.dataset[axis]);
  return sign > 0 ? days.find((day) => placeOf(day) >= wanted) : days.findLast((day) => placeOf(day) <= wanted);
}

/** A table that scrolls sideways opens on its latest day, so its stop is the end of its first row. */
export function makeStops() {
  for (const day of document.querySelectorAll("[data-at]")) {
    if (stops.has(partOf(day)) && !day.matches("tr:first-child > td:last-child")) day.tabIndex = -1;
    else makeStop(day);
  }
}

makeStops();
document.addEventListener("focusin", ({ target }) => target.dataset?.at && makeStop(target));
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.dataset.at || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!(key in MOVES || key === "Home" || key === "End")) return;
  event.preventDefault();
  const day = destination(target, key);
  day?.closest("details")?.setAttribute("open", "");
  day?.focus({ preventScroll: true });
  day?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
