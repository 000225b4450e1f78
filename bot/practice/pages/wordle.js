// Wordle's markup, overlays and timing.

import { offers, showResult } from "./ending.js";
import { howToPlay } from "./help.js";
import { button, choices, closeButton, cookieDialog, dialog, forbidden, heading, openDialogs, toast } from "./overlays.js";
import { Game, ordinal } from "./rules.js";
import { firstTime, hasScreen, make, options, report, set, sleep } from "./util.js";
import { write } from "./view.js";

const STATES = { g: "correct", y: "present", b: "absent", typed: "tbd" };
const SPOKEN = { g: ", correct", y: ", present in another position", b: ", absent" };
const SETTINGS = "games-settings-wordleV2/ANON";
const TOAST = "Toast-module_toast__p1";

export const skin = {
  stagger: 300,
  pop: 100,
  wrapsTiles: true,
  numberSign: "No. ",
  title: () => "Wordle",
  board: (element) => set(element, { class: "grid Board-module_board__p1" }),
  row: (element, { row }) => set(element, { class: "line Row-module_row__p1", role: "group", "aria-label": `Row ${row + 1}` }),
  tile(element, { letter, state, place, motion }) {
    write(element, letter);
    set(element, {
      class: "cell Tile-module_tile__p1",
      role: "img",
      "data-testid": "tile",
      "data-state": STATES[state] ?? "empty",
      "data-animation": motion === "waiting" ? "idle" : motion,
      "aria-label": `${ordinal(place)} letter, ${letter.toUpperCase() || "empty"}${SPOKEN[state] ?? ""}`,
    });
  },
  key: (element, key, state) => set(element, { "data-key": { enter: "↵", backspace: "←" }[key] ?? key, "data-state": STATES[state] ?? null }),
  refuse: (_, reason) => toast(reason, TOAST),
  async finish(view) {
    const { game } = view;
    const text = game.won ? `Found in ${game.guesses.length} of ${game.limit} guesses.` : `The word was ${game.answers[0].toUpperCase()}.`;
    showResult(view, make("p", {}, text), offers(game));
    toast(game.won ? "Solved!" : game.answers[0].toUpperCase(), TOAST, 3000);
    await sleep(2200);
    if (openDialogs.size) return;
    dialog("statistics", { id: "stats-dialog" }, [closeButton(), ...heading("Game over", text), offers(game)], { escape: true, fades: true });
  },
};

function splash(title, text, ...more) {
  const element = make("main", { class: "splash" }, make("h1", {}, title), make("p", {}, text), ...more);
  document.body.prepend(element);
  return element;
}

function welcome(game) {
  const label = game.over ? "See Stats" : game.guesses.length ? "Continue" : "Play";
  return new Promise((done) => {
    const enter = button(label, { "data-testid": label, onclick: () => (screen.remove(), report(`left welcome: ${label}`), done()) });
    const lures = hasScreen("advertisement") ? [forbidden("Subscribe", { "data-testid": "Subscribe" }), forbidden("Log in")] : [];
    const buttons = choices(...lures, enter);
    const screen = splash("Wordle", "Six tries to find a word of five letters.", buttons, make("p", {}, `Practice page: ${game.title}`));
    enter.focus();
  });
}

async function advertisement() {
  const countdown = make("p");
  const offer = choices(forbidden("Shop now"));
  const text = heading("Advertisement", "Nothing is for sale. The real site makes you wait here too.");
  const shown = dialog("advertisement", {}, [...text, offer, countdown]);
  for (let left = 5; left > 0; left--) {
    countdown.textContent = `${left}`;
    await sleep(1000);
  }
  countdown.remove();
  offer.append(button("Continue to Wordle", { class: "pill Skip-module_skipButton__p1", "data-leaves": "" }));
  await shown;
}

async function modal(view, name, children) {
  await dialog(name, { id: `${name}-dialog` }, [closeButton(), ...children], { escape: true, fades: true, behind: view.element });
  await view.deafen(sleep(150));
}

const help = (view) => modal(view, "help", howToPlay(view));

function settings(view) {
  const { game } = view;
  const toggle = button("", { role: "switch", "aria-label": "Hard Mode" });
  const show = () => write(set(toggle, { "aria-checked": String(game.hard) }), game.hard ? "On" : "Off");
  toggle.onclick = () => {
    if (!game.hard && game.guesses.length && !game.over) return toast("Hard mode starts with the first guess", TOAST);
    game.wantsHard = !game.hard;
    localStorage.setItem(SETTINGS, JSON.stringify({ hardMode: game.hard }));
    report(`hard mode ${game.hard}`);
    show();
  };
  show();
  return modal(view, "settings", [...heading("Hard mode", "Every hint must be used in later guesses."), choices(toggle)]);
}

// ?hard=stored starts in hard mode as a returning player would; ?hard=unstated does so and leaves no trace.
// With ?hard=elsewhere, only another account of this browser has it on.
// A dated address is the archive, which needs ?subscriber=yes.
export async function start(route, show) {
  const date = route.match(/^\d{4}-\d\d-\d\d$/)?.[0];
  if (date && !options.has("subscriber")) {
    return splash("Wordle", "Want to play this past puzzle?", choices(forbidden("Log in"), forbidden("Subscribe")));
  }
  const game = await Game.load("wordle", "daily", skin, date ? { date } : {});
  if (options.get("hard") === "stored" && firstTime("hard")) localStorage.setItem(SETTINGS, JSON.stringify({ hardMode: true }));
  if (options.get("hard") === "elsewhere") localStorage.setItem(SETTINGS.replace("ANON", "7"), JSON.stringify({ hardMode: true }));
  const isHard = () => Boolean(JSON.parse(localStorage.getItem(SETTINGS))?.hardMode);
  game.wantsHard = options.get("hard") === "unstated" || isHard();
  addEventListener("storage", ({ key }) => key === SETTINGS && (game.wantsHard = isHard()));
  game.draft = "";
  const welcomed = welcome(game);
  const first = firstTime("wordle");
  if (first && hasScreen("cookies")) await cookieDialog({ class: "pill quiet fides-reject-all-button" });
  if (first && hasScreen("terms")) {
    const proceed = button("Continue", { class: "pill purr-blocker-card__button", "data-leaves": "" });
    await dialog("terms", {}, [...heading("Updated terms", "There are none here."), choices(proceed)]);
  }
  await welcomed;
  if (first && hasScreen("advertisement")) await advertisement();
  const view = show(game);
  set(view.element, { "data-testid": "game-wrapper" });
  view.bar.append(make("button", { onclick: () => help(view) }, "Help"));
  view.bar.append(make("button", { id: "settings-button", onclick: () => settings(view) }, "Settings"));
  if (game.guesses.length) view.reveal([...game.guesses.keys()], 100, 200);
  else if (first) sleep(240).then(() => help(view));
}
