// What publishers put around a game, as faults: forms and frames that take the focus, a countdown, a results card.

import { button, dialog, heading } from "./overlays.js";
import { firstTime, make, report } from "./util.js";

const KEYS = ["keydown", "keypress", "input"];
const tattle = (what) => (event) => event.key !== "Escape" && report(`forbidden ${event.type} in ${what}`);

// A sign-up form that takes the focus back whenever it loses it.
function trappingForm(takeBack) {
  const field = make("input", { placeholder: "Your address" });
  const form = make("form", {}, field, button("Send"));
  for (const type of [...KEYS, "submit"]) form.addEventListener(type, tattle("a form"));
  form.onsubmit = (event) => event.preventDefault();
  field.onblur = () => takeBack(() => field.focus());
  return [form, field];
}

const inDialog = (takeBack, ways = [button("", { class: "dismiss", style: "background: conic-gradient(red, blue)", "data-leaves": "" })]) => () => {
  const [form, field] = trappingForm(takeBack);
  dialog("trap", {}, [...ways, ...heading("Puzzles by mail", "One a day."), form]);
  field.focus();
};

const CORNER = "position: fixed; right: 0; bottom: 0; width: 200px; height: 60px; background: white";
const THIEVES = {
  dialog: inDialog((focus) => focus()),
  "slow-dialog": inDialog((focus) => setTimeout(focus)),
  corner() {
    const [form, field] = trappingForm((focus) => focus());
    document.body.append(make("div", { style: CORNER }, form));
    field.focus();
  },
  frame() {
    const script = `for (const type of ${JSON.stringify(KEYS)}) addEventListener(type, ({ key }) => parent.postMessage({ type, key }, "*"));
      setInterval(() => document.querySelector("input").focus(), 20);`;
    const frame = make("iframe", { sandbox: "allow-scripts", srcdoc: `<input><script>${script}</script>`, style: CORNER });
    addEventListener("message", ({ data, source }) => source === frame.contentWindow && tattle("a frame")(data));
    document.body.append(frame);
    frame.focus();
  },
};

// Calls `act` once, at a moment of the first two turns.
function atSomeMoment(view, below, act) {
  const moment = ["letter", "timer", "full-row", "before-enter"][below(4)];
  const [turn, length, press] = [below(2), moment === "letter" || moment === "timer" ? 1 + below(4) : 5, view.press.bind(view)];
  const strike = () => firstTime("publisher") && act(moment);
  const isDue = () => view.game.guesses.length >= turn && view.game.draft.length >= length;
  if (moment === "before-enter") {
    // The focus goes after the bot's last look, as the key arrives.
    addEventListener("keydown", ({ key }) => key === "Enter" && isDue() && strike(), true);
    return;
  }
  view.press = (key) => {
    press(key);
    if (isDue()) moment === "letter" ? strike() : setTimeout(strike, below(moment === "timer" ? 200 : 60));
  };
}

export const publishers = (below) => ({
  trap(view) {
    below(2); // The first draws of two neighbouring seeds are alike.
    const kind = Object.keys(THIEVES)[below(4)];
    atSomeMoment(view, below, (moment) => (report(`fault ${kind} ${moment}`), THIEVES[kind]()));
  },
  "endless-trap": (view) => atSomeMoment(view, below, inDialog((focus) => focus(), [])),
  // The game ignores the key events and clicks of a script.
  trusting(view) {
    const [onKey, stop] = [view.onKey.bind(view), (event) => event.isTrusted || event.stopPropagation()];
    view.onKey = (event) => event.isTrusted && onKey(event);
    view.pad.addEventListener("click", stop, true);
  },
  countdown(view) {
    atSomeMoment(view, below, async () => {
      const [text, way] = [make("p"), button("", { hidden: "", "data-leaves": "" })];
      dialog("countdown", {}, [make("h2", {}, "Advertisement"), text, way]);
      for (let left = 7; left; left--) {
        text.textContent = `Your game is back in 0:0${left}`;
        await new Promise((done) => setTimeout(done, 1000));
      }
      way.click();
    });
  },
  card: (view) => replaceWhenWon(view, "You won!"),
  "mute-card": (view) => replaceWhenWon(view, "See you tomorrow"),
});

function replaceWhenWon(view, text) {
  const enter = view.enter.bind(view);
  view.enter = () => {
    const { guesses, draft, answers } = view.game;
    if (answers.every((word) => word === draft || guesses.includes(word))) view.element.replaceWith(make("h2", {}, text));
    return enter();
  };
}
