// A draft is a game as it stands on the page. The browser keeps one for each puzzle, so that a reload loses nothing.
//
// `rows` have a `word`, `colours` for every board, and perhaps a `doubt`. A "?" is a letter or colour that was not read.
// `stored` are the rows that the server has of this game, which the next request corrects.
// `base` are those of the game that counted when the draft was last used. If that changes, another device has played on.

import { $, upload } from "./common.js";

const PREFIX = "entry";
const KEPT_MILLISECONDS = 14 * 24 * 3600 * 1000;

const UNREAD = "?????";

/** An address always has a day, so that a game which goes on past midnight is still there after a reload. */
export function addressOf({ game, mode, day, practice, named }) {
  return `/game?${new URLSearchParams({ game, mode, day, ...(practice && { practice }), ...(named && { named }) })}`;
}

const keyOf = (puzzle) => PREFIX + addressOf({ ...puzzle, named: false });
export const loadDraft = (puzzle) => JSON.parse(localStorage.getItem(keyOf(puzzle)));
export const dropDraft = (puzzle) => localStorage.removeItem(keyOf(puzzle));

export function saveDraft(puzzle, draft) {
  localStorage.setItem(keyOf(puzzle), JSON.stringify({ ...draft, saved: Date.now() }));
}

export function newDraft(rows = [], hard = false) {
  return { rows, hard, stored: [], status: "", help: [], hints: 0, review: "", isEdited: rows.length > 0 };
}

/** Calls `use` with the game that each chosen or pasted screenshot shows, and its rows. */
export function onScreenshot(fieldsOf, use) {
  const input = $("screenshot");
  async function read(files) {
    const reply = await upload("/pictures", input, files, fieldsOf(), $("picture-messages"));
    input.value = "";
    if (!reply.ok) return $("picture-messages").scrollIntoView({ block: "nearest" });
    use(reply, reply.rows.map((row) => ({ ...row, colours: row.colours.map((colours) => colours ?? UNREAD) })));
  }
  input.addEventListener("change", () => input.files.length && read([...input.files]));
  document.addEventListener("paste", (event) => {
    if (!event.clipboardData.files.length) return;
    event.preventDefault();
    read([...event.clipboardData.files]);
  });
}

for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
  if (Date.now() - JSON.parse(localStorage.getItem(key)).saved > KEPT_MILLISECONDS) localStorage.removeItem(key);
}
