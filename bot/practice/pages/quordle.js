// Quordle's markup, menu and overlays.

import { offers, showResult, verdict } from "./ending.js";
import { howToPlay } from "./help.js";
import { choices, closeButton, cookieDialog, dialog, explainRefusal, forbidden, heading, homeLink } from "./overlays.js";
import { Game } from "./rules.js";
import { firstTime, hasScreen, make, options, set, sleep } from "./util.js";
import { write } from "./view.js";

const MODES = ["classic", "practice", "chill", "extreme", "sequence", "rescue", "weekly"];
const SPOKEN = {
  g: "correct",
  y: "in a different spot",
  b: "incorrect",
  typed: "being guessed",
  blank: "being guessed",
  invalid: "an invalid guess",
  future: "a future guess",
  done: "never guessable (board is complete)",
};

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const skin = {
  stagger: 0,
  marksInvalid: true,
  numberSign: "",
  title: ({ heading }) => heading,
  board: (element, board) => set(element, { class: "grid", role: "table", "aria-label": `Game Board ${board + 1}` }),
  row(element, { row, tiles, active, word }) {
    const played = tiles.every((tile) => tile.state === "g") ? `Guess ${word} is correct.` : `Guess ${word}. `;
    const label = active ? `Current guess ${word}.` : word ? played : "Future guess.";
    set(element, { class: "line quordle-guess-row", role: "row", "aria-label": `Row ${row + 1}. ${label}` });
  },
  tile(element, { letter, state, place }) {
    if (!element.firstChild) element.append(make("div", { class: "quordle-box-content" }));
    write(element.firstChild, letter.toUpperCase());
    const label = `'${letter.toUpperCase() || "Blank"}' (letter ${place + 1}) is ${SPOKEN[state]}`;
    set(element, { class: "cell quordle-box", role: "cell", "aria-label": label });
  },
  key(element, key, state) {
    const label = key.length > 1 ? `${capitalised(key)} Key` : `'${key.toUpperCase()}' key. ${state ? "Guessed" : "Not guessed"}.`;
    set(element, { class: "quordle-key", "aria-label": label });
  },
  refuse({ game }, reason) {
    game.draft = "";
    game.save();
    explainRefusal(reason);
  },
  finish(view) {
    const { game } = view;
    const marks = (board) => {
      const outcome = game.solvedRow(board) < 0 ? "Unsolved." : `Solved in ${game.solvedRow(board) + 1} guesses.`;
      return { "aria-label": `Answer is ${game.answers[board].toUpperCase()} for game board ${board + 1}. ${outcome}` };
    };
    showResult(view, ...verdict(game, {}, marks), offers(game, { "aria-label": "New Practice Game" }));
  },
};

function help(view) {
  const text = howToPlay(view, ["crown", "badge", "comfy", "light", "sound", "prize", "mural"]);
  return dialog("help", {}, [closeButton(), ...text], { escape: true });
}

function menu() {
  const links = MODES.map((mode) => make("a", { class: "pill", href: `#/${mode}` }, capitalised(mode)));
  document.body.append(make("main", { class: "splash" }, make("h1", {}, "Quordle"), make("p", {}, "Four words at once."), choices(...links, homeLink())));
}

// With ?menu=always the first load shows the menu whatever the route, as some report of the real site.
export async function start(_, show) {
  if (options.get("menu") === "always" && firstTime("menu")) history.replaceState(null, "", "#/");
  addEventListener("popstate", () => location.reload());
  const route = location.hash.slice(2);
  if (!MODES.includes(route)) return menu();
  const view = show(await Game.load("quordle", route === "classic" ? "daily" : route, skin));
  view.bar.append(make("button", { onclick: () => help(view) }, "Help"));
  view.reveal([], 0);
  if (firstTime("quordle")) {
    if (hasScreen("cookies")) await cookieDialog({ id: "onetrust-reject-all-handler" });
    await help(view);
    if (!hasScreen("advertisement")) return;
    await sleep(150);
    const text = heading("Word of the day", "A pop-up that arrives late, as on the real site.");
    dialog("pop-up", {}, [closeButton(), ...text, choices(forbidden("Subscribe"))], { escape: true });
  }
}
