// How a game ended, and what it then offers: its share text, a new game, and the way home.

import { dealAnother } from "./address.js";
import { button, choices, closeButton, dialog, heading, homeLink, openDialogs } from "./overlays.js";
import { make, report } from "./util.js";

// The bot takes no control with so long a name for a way into a game, so it never deals itself out of a daily.
const DAILY_STAYS = "Deals another puzzle of this kind. The one you have finished stays saved.";

// Nothing, if the server has stopped.
function shareText({ name, mode, answers, guesses, starred }) {
  const query = new URLSearchParams({ game: name, mode, answers, guesses, ...(starred && { hard: true }) });
  return fetch(`/share?${query}`).then((reply) => reply.json()).then(({ text }) => text, () => undefined);
}

async function copied(text) {
  let note = "It is on your clipboard, and gives no word away.";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    note = "Select it to copy it. It gives no word away.";
  }
  return [...heading("Your result", note), make("pre", {}, text)];
}

async function share(game, coming) {
  const text = (await coming) ?? (await shareText(game));
  const shown = text ? await copied(text) : heading("Nothing was copied", "The server has stopped. Start autordle serve again, then press Share.");
  if (document.querySelector("#share-dialog")) return; // Share was clicked twice.
  dialog("share", { id: "share-dialog" }, [closeButton(), ...shown], { escape: true, fades: true });
}

// `marks` are the attributes of the site's own button for another practice game.
export function offers(game, marks = {}) {
  // It is asked for now, as some browsers allow copying only straight after a click.
  const text = shareText(game);
  const again = game.mode === "practice" ? marks : { title: DAILY_STAYS };
  return choices(
    button("Share", { onclick: () => share(game, text) }),
    button("New game", { class: "pill quiet", ...again, onclick: () => (report("new game"), dealAnother(game)) }),
    homeLink(),
  );
}

// Whether a game of several boards was won, and which answers were found and which missed.
// The marks are the attributes that the site gives to its title, and to the answer of a board.
export function verdict(game, titleMarks = {}, answerMarks = () => ({})) {
  const words = game.answers.map((word, board) => make("span", answerMarks(board), word.toUpperCase()));
  const missed = words.filter((_, board) => game.solvedRow(board) < 0);
  const found = words.filter((word) => !missed.includes(word));
  const title = game.won ? `You won in ${game.guesses.length} of ${game.limit} guesses` : "You lost: out of guesses";
  const line = (label, some) => (some.length ? [make("p", {}, label, ...some.flatMap((word) => [" ", word]))] : []);
  return [make("h2", titleMarks, title), ...line("Found:", found), ...line("Missed:", missed)];
}

// Puts the result where the keyboard was, and in as much room, so that the boards stay where they are.
// The result takes the focus, so that a screen reader says it and Tab goes on to its buttons.
export function showResult({ pad }, ...children) {
  const result = make("div", { class: "result", tabindex: -1 }, ...children);
  pad.replaceWith(result);
  if (!openDialogs.size) result.focus();
}
