// The screen of the user's own game: asking for a hint, advice or a grade, and what is stored for its puzzle.

import { Boards } from "./boards.js";
import { given, leavesOldDay, puzzle, stays } from "./choices.js";
import { $, ask, make, say } from "./common.js";
import { dropDraft, loadDraft, newDraft, saveDraft, takeScreenshots } from "./drafts.js";

const boards = new Boards(given.rules, onEdit);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** What the server last said that it has of this puzzle: the user's `own` games, and any `imported` result. */
let server = given;
const isLinked = !new URLSearchParams(location.search).has("day");
let draft;
let isAsking = false;
/** A finished game that is stored is graded as soon as it is shown, and any other task waits for that. */
let unaskedGrade;
const storedWith = (rows) => server.own.find((game) => isSame(game.rows, rows));

function draftOf({ rows, hard }) {
  const whole = rows.map(([word, colours]) => ({ word, colours: colours.map((one) => one || "bbbbb") }));
  return newDraft({ rows: whole, hard, stored: rows });
}

/** The browser's draft, unless that is empty or another device has played its game on. Then it is the stored game. */
function startingDraft() {
  const kept = loadDraft(puzzle) ?? newDraft();
  const first = server.own.find((game) => game.counts || !game.finished);
  // A link that names no day is to the game that counts, whichever stored one was looked at last.
  const isBehind = kept.stored.length && (isLinked ? storedWith(kept.stored) !== first : !storedWith(kept.stored));
  if (first && (isBehind || !(kept.rows.length || kept.word))) return draftOf(first);
  return { ...kept, hard: given.rules.boards === 1 && (kept.hard ?? first?.hard ?? given.hard) };
}

function show() {
  const { isOver, typed } = boards;
  const same = storedWith(typed);
  if (same && !storedWith(draft.stored)) draft.stored = typed;
  const isLoose = typed.length > 0 && !storedWith(draft.stored);
  saveDraft(puzzle, Object.assign(draft, { open: isOver ? [] : typed, isLoose }));
  $("hint").hidden = isOver || draft.hints >= given.hints;
  $("hint").textContent = draft.hints ? "Next hint" : "Help me";
  $("advice").hidden = isOver;
  $("hint").classList.toggle("primary", !isOver);
  $("grade").classList.toggle("primary", isOver);
  $("remove").hidden = !storedWith(draft.stored);
  $("clear").hidden = !draft.rows.length;
  $("help").innerHTML = draft.help.join("");
  if (same?.hard === draft.hard) $("status").innerHTML = same.status;
  else $("status").replaceChildren(typed.length ? make("p", { className: "aside" }, "These rows are not stored yet.") : "");
  $("others").replaceChildren(...othersOf(same ?? storedWith(draft.stored)));
}

/** A line for each of the user's other results of this puzzle. */
function othersOf(shown) {
  const line = (text, button) => make("li", {}, make("span", {}, text), button);
  const games = server.own.filter((game) => game !== shown);
  const lines = games.map((game) => {
    const words = game.rows.map(([word]) => word.toUpperCase()).join(" ");
    const onclick = () => {
      load(draftOf(game));
      $("grade").focus();
    };
    return line(`${game.counts ? "Your game that counts" : "Also stored"}: ${words}`, make("button", { onclick }, "Show it"));
  });
  const forget = make("button", { id: "forget" }, "Remove it");
  return [...(server.imported ? [line(`Your imported result is ${server.imported}.`, forget)] : []), ...lines];
}

function load(chosen) {
  draft = chosen;
  $("hard").checked = draft.hard;
  $("word").value = draft.word ?? "";
  for (const id of ["messages", "review"]) $(id).replaceChildren();
  boards.show(draft.rows);
  show();
  if (boards.isOver && isSame(draft.stored, boards.typed) && storedWith(draft.stored)) unaskedGrade = grade();
}

/** Whatever was said about the earlier rows no longer holds. */
function onEdit() {
  Object.assign(draft, { hard: $("hard").checked, word: $("word").value, help: [], hints: 0 });
  if (!draft.rows.length) Object.assign(draft, { stored: [], assisted: false }); // What follows is another game.
  for (const id of ["messages", "review"]) $(id).replaceChildren();
  show();
}

/** Sends the entry. Returns the reply, or nothing if that is a failure or the rows have been edited meanwhile. */
async function send(path, wanted) {
  const [asked, rows, { hard, stored, assisted }] = [draft, boards.typed, draft];
  const reply = await ask(path, { ...puzzle, rows, hard, stored, assisted, ...wanted }, $("messages"));
  if (reply.ok && !reply.notices.length) $("page-messages").replaceChildren();
  if (reply.own) server = reply;
  if (reply.own && storedWith(rows)) {
    if (asked.copiedFrom) dropDraft(asked.copiedFrom);
    Object.assign(asked, { stored: rows, copiedFrom: undefined });
  }
  if (asked !== draft || !isSame(rows, boards.typed) || hard !== draft.hard) return undefined;
  if (reply.misfit) boards.markMisfit(reply.misfit);
  return reply.ok ? reply : undefined;
}

async function grade() {
  const said = [...$("messages").children]; // Storing the game may have failed, though grading it does not.
  const reply = await send("/grade");
  if (reply) $("review").innerHTML = reply.html;
  $("messages").prepend(...said.filter((one) => !$("messages").textContent.includes(one.textContent)));
}

/** Asks for a hint or for advice, which follows the hints so far. */
async function help(wanted, hints) {
  const reply = await send("/enter", wanted);
  if (!reply) return;
  const earlier = wanted.advice ? draft.help.filter((html) => html !== reply.html) : draft.help;
  Object.assign(draft, { help: [...earlier, reply.html], hints });
  // Playing on with help from the middle of a finished game is no correction of it.
  if (storedWith(draft.stored)?.finished) draft.stored = [];
  $("review").replaceChildren();
}

async function remove() {
  const { assisted } = storedWith(draft.stored);
  if (!(await send("/remove"))) return;
  Object.assign(draft, { stored: [], assisted });
  $("review").replaceChildren();
  const note = "The game was removed. Its rows stay on the board, so you can choose another day or mode for them.";
  say($("messages"), note, "notice");
}

/** These send the rows on the board, so they first need every word and tile. */
const ABOUT_THE_BOARD = {
  hint: () => help({ hint: draft.hints + 1 }, draft.hints + 1),
  advice: () => help({ advice: true }, given.hints),
  grade: async () => (await send("/enter")) && grade(),
};
const TASKS = {
  ...ABOUT_THE_BOARD,
  remove,
  forget: () => send("/remove", { stored: [] }),
  overrule: () => send("/prefer"),
};

// One task runs at a time, and what it found is then brought into view.
document.addEventListener("click", async ({ target }) => {
  const needsRows = target.id in ABOUT_THE_BOARD;
  if (!Object.hasOwn(TASKS, target.id) || isAsking || (needsRows && !boards.addWords())) return;
  isAsking = true;
  await unaskedGrade;
  if (needsRows && boards.unsettled) say($("messages"), boards.unsettled);
  else await Promise.all([TASKS[target.id](), $("messages").scrollIntoView({ block: "nearest" })]);
  isAsking = false;
  show();
  const isGraded = $("review").hasChildNodes();
  const found = $("messages").firstElementChild ?? (isGraded ? $("status") : $("help").lastElementChild);
  // On a phone, a grade is below the boards. On a desktop it is beside them, and in view already.
  found?.scrollIntoView({ block: isGraded && found.getBoundingClientRect().top > innerHeight / 2 ? "start" : "nearest" });
  if (!target.isConnected || target.hidden) ($("advice").hidden ? $("grade") : $("advice")).focus({ preventScroll: true });
});

// A cleared board is the start of another game. The stored one is not touched.
$("clear").addEventListener("click", () => {
  load(newDraft({ hard: draft.hard }));
  if (!leavesOldDay() && matchMedia("(pointer: fine)").matches) $("word").focus();
});
$("hard").addEventListener("change", onEdit);
$("word").addEventListener("input", () => saveDraft(puzzle, Object.assign(draft, { word: $("word").value })));
takeScreenshots(() => ({ ...puzzle, theme: $("theme").value, hard: given.rules.boards === 1 ? draft.hard : undefined }));
if (stays()) load(startingDraft());
