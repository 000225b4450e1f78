// The screen of the user's own game: its puzzle and its draft, and asking for a hint, advice or a grade.

import { Boards } from "./boards.js";
import { $, ask, say } from "./common.js";
import { addressOf, dropDraft, loadDraft, newDraft, onScreenshot, saveDraft } from "./drafts.js";

const PAUSE_MILLISECONDS = 2 * 3600 * 1000;
const DATE_MILLISECONDS = 900;
/** `named` says that the person chose the day. Otherwise it is only the day on which the screen was opened. */
const puzzle = { ...JSON.parse($("given").textContent), named: new URLSearchParams(location.search).has("named") };
const openedOn = new Date().toDateString();
const isOutdated = () => !puzzle.named && (puzzle.day !== puzzle.today || new Date().toDateString() !== openedOn);
const todaysAddress = () => `/game?${new URLSearchParams({ game: puzzle.game, mode: puzzle.mode })}`;
const boards = new Boards(puzzle, onEdit);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
let draft = startingDraft();
let isAsking = false;

/** The draft of this browser, unless that holds nothing new and the stored game has changed since. */
function startingDraft() {
  const kept = loadDraft(puzzle);
  if (kept && (kept.isEdited || isSame(kept.base, puzzle.stored))) return kept;
  const rows = puzzle.stored.map(([word, colours]) => ({ word, colours: colours.map((one) => one || "bbbbb") }));
  const { stored, status } = puzzle;
  return { ...newDraft(rows, puzzle.hard), stored, status, base: stored, isEdited: false };
}

function show() {
  saveDraft(puzzle, draft);
  const { isOver } = boards;
  $("hint").hidden = isOver || draft.hints >= puzzle.hints;
  $("hint").textContent = draft.hints ? "Next hint" : "Help me";
  $("advice").hidden = isOver;
  $("hint").classList.toggle("primary", !isOver);
  $("grade").classList.toggle("primary", isOver);
  $("remove").hidden = !draft.stored.length;
  $("clear").hidden = !draft.rows.length;
  const parts = { help: draft.help.join(""), review: draft.review, status: draft.isEdited ? "" : draft.status };
  for (const [id, html] of Object.entries(parts)) $(id).innerHTML = html;
}

function load(chosen) {
  draft = chosen;
  $("hard").checked = draft.hard;
  $("word").value = draft.word ?? "";
  $("messages").replaceChildren();
  boards.show(draft.rows);
  show();
}

/** Whatever was said about the earlier rows no longer holds. */
function onEdit() {
  Object.assign(draft, { hard: $("hard").checked, word: $("word").value, isEdited: true });
  Object.assign(draft, { help: [], hints: 0, review: "" });
  $("messages").replaceChildren();
  show();
}

/** Sends the entry. Returns the reply, or nothing if that is a failure or the rows have been edited meanwhile. */
async function send(path, wanted) {
  const { game, mode, day, practice } = puzzle;
  const [asked, rows, hard] = [draft, boards.typed, draft.hard];
  const entry = { game, mode, day, practice, hard, rows, stored: draft.stored };
  const reply = await ask(path, { ...entry, ...wanted }, $("messages"));
  if (reply.stored) Object.assign(asked, { stored: reply.stored, base: reply.base, status: reply.status });
  if (asked !== draft || !isSame(rows, boards.typed) || hard !== draft.hard) return undefined;
  if (reply.misfit) boards.markMisfit(reply.misfit);
  if (reply.stored) draft.isEdited = !isSame(reply.stored, rows);
  return reply.ok ? reply : undefined;
}

/** Runs one task at a time, and then brings what it found into view. */
function onClick(id, task, { needsRows = true } = {}) {
  document.addEventListener("click", async ({ target }) => {
    if (target.id !== id || isAsking || (needsRows && !boards.addWords())) return;
    isAsking = true;
    if (needsRows && boards.unsettled) say($("messages"), boards.unsettled);
    else await Promise.all([task(), $("messages").scrollIntoView({ block: "nearest" })]);
    isAsking = false;
    show();
    const found = $("messages").firstElementChild ?? $("review").firstElementChild ?? $("help").lastElementChild;
    found?.scrollIntoView({ block: draft.review ? "start" : "nearest" });
    if (!target.checkVisibility()) ($("advice").hidden ? $("grade") : $("advice")).focus({ preventScroll: true });
  });
}

onClick("hint", async () => {
  const reply = await send("/enter", { hint: draft.hints + 1 });
  if (reply) Object.assign(draft, { help: [...draft.help, reply.html], hints: draft.hints + 1, review: "" });
});

onClick("advice", async () => {
  const reply = await send("/enter", { advice: true });
  if (reply) Object.assign(draft, { help: [...draft.help.slice(0, draft.hints), reply.html], review: "" });
  if (reply) draft.hints = puzzle.hints;
});

async function grade() {
  const reply = await send("/grade");
  if (reply) draft.review = reply.html;
}
onClick("grade", async () => (await send("/enter")) && grade());

onClick("overrule", async () => (await send("/remove", { rival: true })) && send("/enter"));

async function remove() {
  if (!(await send("/remove"))) return;
  Object.assign(draft, { stored: [], review: "", isEdited: true });
  const note = "The game was removed. Its rows stay on the board, so you can choose another day or mode for them.";
  say($("messages"), note, "notice");
}
onClick("remove", remove, { needsRows: false });

// A cleared board is the start of another game. The stored one is not touched, and comes back with a reload.
$("clear").addEventListener("click", () => {
  load(newDraft([], draft.hard));
  if (isOutdated()) location.assign(todaysAddress());
  else if (matchMedia("(pointer: fine)").matches) $("word").focus();
});
$("hard").addEventListener("change", onEdit);
$("word").addEventListener("input", () => saveDraft(puzzle, Object.assign(draft, { word: $("word").value })));

/** Opens another puzzle. Rows that are not stored go along to another day or mode, but never replace a draft. */
function choosePuzzle() {
  if (!$("puzzle").reportValidity()) return;
  const chosen = Object.fromEntries(new FormData($("puzzle")));
  chosen.named = chosen.day !== puzzle.today && (puzzle.named || chosen.day !== puzzle.day);
  if (chosen.game !== puzzle.game) return location.assign(`/game?game=${chosen.game}`);
  if (draft.rows.length && !draft.stored.length && !loadDraft(chosen)?.isEdited) {
    saveDraft(chosen, newDraft(draft.rows, draft.hard));
    dropDraft(puzzle);
  }
  sessionStorage.setItem("focus", document.activeElement.name ?? "");
  location.assign(addressOf(chosen));
}

$("puzzle").addEventListener("submit", (event) => event.preventDefault());
let timer = 0;
// A date that is typed changes with every key, so it is taken once the typing has paused.
$("puzzle").addEventListener("change", ({ target }) => {
  clearTimeout(timer);
  if (target.name) timer = setTimeout(choosePuzzle, target.type === "date" ? DATE_MILLISECONDS : 0);
});

onScreenshot(
  () => ({ game: puzzle.game, mode: puzzle.mode, theme: $("theme").value }),
  ({ game, mode, today }, rows) => {
    // After midnight, a picture is of the new day's puzzle unless it continues the open game on the board.
    const isShown = ([word, colours], at) =>
      word === rows[at]?.word && colours.every((one, board) => !one || one === rows[at].colours[board]);
    const continues = draft.rows.length && !boards.isOver && boards.typed.every(isShown);
    const day = puzzle.named || continues ? puzzle.day : today;
    if (game === puzzle.game && day === puzzle.day) return load(newDraft(rows, draft.hard));
    saveDraft({ ...puzzle, game, mode, day }, newDraft(rows));
    location.assign(addressOf({ ...puzzle, game, mode, day }));
  },
);

/** A phone keeps this screen open overnight. It moves on to the new day, unless the old game is still being played. */
function leavesOldDay() {
  const leaves = isOutdated() && !(draft.rows.length && Date.now() - loadDraft(puzzle)?.saved < PAUSE_MILLISECONDS);
  if (leaves) location.replace(todaysAddress());
  return leaves;
}

addEventListener("focus", leavesOldDay);
document.addEventListener("visibilitychange", () => document.hidden || leavesOldDay());
if (!leavesOldDay()) {
  history.replaceState(null, "", addressOf(puzzle));
  load(draft);
  $("puzzle").elements[sessionStorage.getItem("focus")]?.focus();
  sessionStorage.removeItem("focus");
  if (boards.isOver && draft.stored.length && !draft.isEdited && !draft.review) grade().then(show);
}
