// Which puzzle the screen of the user's game is about: choosing another, and moving on when the day has changed.

import { $ } from "./common.js";
import { addressOf, dropDraft, isRecent, loadDraft, newDraft, openDrafts, saveDraft } from "./drafts.js";

const DATE_MILLISECONDS = 900;
export const given = JSON.parse($("given").textContent);
export const puzzle = { ...given.puzzle, named: new URLSearchParams(location.search).has("named") };
const openedOn = new Date().toDateString();

/** Goes to today's puzzle, and returns true, if the day was only assumed and is over, and its game is not going on. */
export function leavesOldDay() {
  const draft = loadDraft(puzzle);
  const isOutdated = !puzzle.named && (puzzle.day !== given.today || new Date().toDateString() !== openedOn);
  const leaves = isOutdated && !(draft?.rows.length && isRecent(draft));
  const { game, mode, practice } = puzzle;
  if (leaves) location.replace(`/game?${new URLSearchParams({ game, mode, practice })}`);
  return leaves;
}

/** Returns whether the screen stays on this puzzle. An address that names none leads to the game that is going on. */
export function stays() {
  const [open] = location.search ? [] : openDrafts();
  if (open) location.replace(addressOf(open.puzzle));
  if (open || leavesOldDay()) return false;
  history.replaceState(null, "", addressOf(puzzle));
  $("puzzle").elements[sessionStorage.getItem("focus")]?.focus();
  sessionStorage.removeItem("focus");
  return true;
}

/** Opens the chosen puzzle. Rows that are not stored go along to another day or mode, unless that has such rows too. */
function choose() {
  if (!$("puzzle").elements.day.value) return $("puzzle").reportValidity();
  const chosen = Object.fromEntries(new FormData($("puzzle")));
  chosen.named = chosen.day !== given.today && (puzzle.named || chosen.day !== puzzle.day);
  const draft = loadDraft(puzzle);
  if (chosen.game !== puzzle.game) {
    chosen.mode = "daily";
  } else if (draft?.isLoose && !loadDraft(chosen)?.isLoose) {
    // The first draft stays until its rows are stored somewhere, as the person may only be looking at another day.
    const { rows, hard, assisted, copiedFrom } = draft;
    if (copiedFrom) dropDraft(puzzle);
    saveDraft(chosen, newDraft({ rows, hard, assisted, copiedFrom: copiedFrom ?? puzzle }));
  }
  sessionStorage.setItem("focus", document.activeElement.name ?? "");
  location.assign(addressOf(chosen));
}

let timer = 0;
// A date that is typed changes with every key, so it is taken once the typing has paused.
$("puzzle").addEventListener("change", ({ target }) => {
  clearTimeout(timer);
  if (target.name) timer = setTimeout(choose, target.type === "date" ? DATE_MILLISECONDS : 0);
});
$("puzzle").addEventListener("submit", (event) => event.preventDefault());
// A phone keeps this screen open overnight.
addEventListener("focus", leavesOldDay);
document.addEventListener("visibilitychange", () => document.hidden || leavesOldDay());
// A screen that Back brings out of the browser's cache would show the choice that led away from it, and an old draft.
addEventListener("pageshow", (event) => event.persisted && location.reload());
