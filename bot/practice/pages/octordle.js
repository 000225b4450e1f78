// Octordle's markup, menu and slow start.

import { offers, showResult, verdict } from "./ending.js";
import { howToPlay } from "./help.js";
import { choices, closeButton, cookieDialog, dialog, explainRefusal, homeLink } from "./overlays.js";
import { capitalised } from "./quordle.js";
import { Game } from "./rules.js";
import { firstTime, hasScreen, make, set, sleep } from "./util.js";
import { write } from "./view.js";

const ROUTES = {
  daily: "daily",
  free: "practice",
  "daily-chill": "chill",
  "daily-extreme": "extreme",
  "daily-sequence": "sequence",
  "daily-rescue": "rescue",
};
const CLASSES = { g: "past-guess exact-match", y: "past-guess word-match", b: "past-guess", typed: "current-guess", blank: "current-guess" };

export const skin = {
  stagger: 0,
  numberSign: "#",
  title: ({ mode }) => ({ daily: "Daily Octordle", practice: "Free Octordle" })[mode] ?? `Daily ${capitalised(mode)} Octordle`,
  board: (element, board) => set(element, { class: "grid board", id: `board-${board + 1}` }),
  row: (element, { row, active }) => set(element, { class: "line board-row", "aria-label": `Row ${row + 1}${active ? ", current guess" : ""}` }),
  tile(element, { letter, state, place, row, game }) {
    if (!element.firstChild) element.append(make("div", { class: "letter-content" }));
    const guessesLeft = state === "blank" && place === 0 ? `${game.limit - row}` : "";
    write(element.firstChild, ` ${letter.toUpperCase() || guessesLeft} `);
    element.firstChild.style.opacity = guessesLeft ? 0.35 : "";
    set(element, { class: `cell letter ${CLASSES[state] ?? ""}` });
  },
  key: (element, key) => set(element, { class: `keyboard-letter${key.length > 1 ? ` control-char ${key}` : ""}` }),
  refuse: (_, reason) => explainRefusal(reason),
  finish(view) {
    const { game } = view;
    showResult(view, ...verdict(game, { class: "post-game--title" }), offers(game, { id: "reset_free" }));
  },
};

const help = (view) => dialog("help", {}, [closeButton(), ...howToPlay(view)], { escape: true });

function menu() {
  // The site's links end in the route, so the menu's own switches are added only when one is followed.
  const onclick = ({ target }) => void (target.search = location.search);
  const links = Object.entries(ROUTES).map(([route, mode]) => make("a", { class: "pill", href: `/octordle/${route}`, onclick }, capitalised(mode)));
  document.body.append(make("main", { class: "splash" }, make("h1", {}, "Octordle"), make("p", {}, "Eight words at once."), choices(...links, homeLink())));
}

export async function start(route, show) {
  const [name, number] = route.split("/");
  if (!Object.hasOwn(ROUTES, name)) return menu();
  const first = firstTime("octordle");
  const loading = document.body.appendChild(make("main", { class: "splash" }, "Loading.."));
  const [game] = await Promise.all([Game.load("octordle", ROUTES[name], skin, number ? { number } : {}), sleep(first && hasScreen("advertisement") ? 1500 : 0)]);
  loading.remove();
  const view = show(game);
  view.bar.append(make("button", { onclick: () => help(view) }, "Help"));
  view.reveal([], 0);
  if (first && hasScreen("cookies")) cookieDialog({ id: "onetrust-reject-all-handler" });
}
