// A draft is a game as it stands on the page. The browser keeps one for each puzzle, so that a reload loses nothing.
//
// A puzzle has a `game`, `mode` and `day`, and may be `practice`. It is `named` if the person chose its day.
// A draft's `rows` have a `word`, `colours` for every board, and perhaps a `doubt`. A "?" was not read in a picture.
// `stored` are the rows of the stored game that the draft corrects. `open` are its own rows, while it is unfinished.
// It `isLoose` if it has rows and no stored game.

import { $, upload } from "./common.js";

const PREFIX = "entry";
const KEPT_MILLISECONDS = 14 * 24 * 3600 * 1000;
const PAUSE_MILLISECONDS = 2 * 3600 * 1000;

/** An address always has a day, so that a game which goes on past midnight is still there after a reload. */
export function addressOf({ game, mode, day, practice, named }) {
  return `/game?${new URLSearchParams({ game, mode, day, ...(practice && { practice }), ...(named && { named }) })}`;
}

const keyOf = (puzzle) => PREFIX + addressOf({ ...puzzle, named: false });
const parsed = (key) => JSON.parse(localStorage.getItem(key));
const allDrafts = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map(parsed);
export const loadDraft = (puzzle) => parsed(keyOf(puzzle));
export const dropDraft = (puzzle) => localStorage.removeItem(keyOf(puzzle));
export const isRecent = (draft) => Date.now() - draft?.saved < PAUSE_MILLISECONDS;

export function saveDraft(puzzle, draft) {
  localStorage.setItem(keyOf(puzzle), JSON.stringify({ ...draft, puzzle, saved: Date.now() }));
}

export const newDraft = (facts) => ({ rows: [], stored: [], open: [], help: [], hints: 0, ...facts });

/** The drafts of the games that are still being played, the latest first. */
export function openDrafts() {
  const open = allDrafts().filter((draft) => draft.open.length && isRecent(draft));
  return open.sort((one, other) => other.saved - one.saved);
}

/** Returns the puzzle and the draft for the rows of a screenshot. `chosen` is what the screen says about them. */
function placed({ game, mode, today }, rows, chosen) {
  const isShown = ([word, colours], at) =>
    word === rows[at]?.word && colours.every((one, board) => !one || one === rows[at].colours[board]);
  const isChosen = ({ puzzle }) => !chosen.game || keyOf(puzzle) === keyOf(chosen) || chosen.game !== game;
  const begun = openDrafts().find((draft) => draft.puzzle.game === game && isChosen(draft) && draft.open.every(isShown));
  if (begun) return [begun.puzzle, newDraft({ rows, hard: begun.hard, assisted: begun.assisted })];
  const { practice, named, hard } = chosen;
  return [{ game, mode, day: named ? chosen.day : today, practice, named }, newDraft({ rows, hard })];
}

/** Opens the game that each chosen or pasted screenshot shows. One that continues an open game keeps its day and mode. */
export function takeScreenshots(choicesOf = () => ({})) {
  const input = $("screenshot");
  async function read(files) {
    const { game, mode, theme } = choicesOf();
    const reply = await upload("/pictures", input, files, { game, mode, theme }, $("picture-messages"));
    input.value = "";
    if (!reply.ok) return $("picture-messages").scrollIntoView({ block: "nearest" });
    const rows = reply.rows.map((row) => ({ ...row, colours: row.colours.map((colours) => colours ?? "?????") }));
    const [puzzle, draft] = placed(reply, rows, choicesOf());
    saveDraft(puzzle, draft);
    location.assign(addressOf(puzzle));
  }
  input.addEventListener("change", () => input.files.length && read([...input.files]));
  document.addEventListener("paste", (event) => {
    if (!event.clipboardData.files.length) return;
    event.preventDefault();
    read([...event.clipboardData.files]);
  });
}

for (const draft of allDrafts()) if (Date.now() - draft.saved > KEPT_MILLISECONDS) dropDraft(draft.puzzle);
