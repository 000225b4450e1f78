// A home-made game, built in whichever odd ways its address names: ?kinds=inputs,big&answers=metal

const options = new URLSearchParams(location.search);
const kinds = new Set(options.get("kinds").split(","));
const answers = options.get("answers").split(",");
let size = kinds.has("big") ? 234 : 30;
const limit = answers.length + 5;
const wash = kinds.has("washed") ? "30" : "";
const fills = { g: `#58a351${wash}`, y: kinds.has("purple") ? "#5d00ff" : `#d1b036${wash}`, b: kinds.has("purple") ? "" : kinds.has("warm") ? "rgb(159, 152, 139)" : "#787c7e" };
const STATES = { g: "correct", y: "present", b: "absent" };
const typedApart = kinds.has("box") || kinds.has("formless") || kinds.has("line") || kinds.has("floating");
const main = document.querySelector("main");

// The test reads these.
const game = (window.game = { guesses: options.get("played")?.split(",") ?? [], draft: [], searched: "" });

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function colours(guess, answer) {
  const spare = [...answer].filter((letter, i) => letter !== guess[i]);
  return [...guess].map((letter, i) => {
    if (letter === answer[i]) return "g";
    return spare.includes(letter) && spare.splice(spare.indexOf(letter), 1) ? "y" : "b";
  });
}

function board(answer) {
  const solved = game.guesses.indexOf(answer);
  const played = solved < 0 ? game.guesses : game.guesses.slice(0, solved + 1);
  const drafted = solved < 0 && !typedApart;
  const floating = [];
  const rows = Array.from({ length: kinds.has("growing") ? played.length + drafted : limit }, (_, row) => {
    const letters = played[row] ?? (row === played.length && drafted ? game.draft : []);
    const tiles = [0, 1, 2, 3, 4].map((place) => {
      const letter = letters[place] ?? "";
      const tile = kinds.has("inputs") ? make("input", { maxLength: 1, value: letter, disabled: row !== played.length }) : make("div");
      tile.className = "tile";
      if (played[row]) tile.style.background = fills[colours(played[row], answer)[place]];
      else if (letter && kinds.has("previewing")) tile.style.background = fills[colours(letters.join(""), answer)[place]];
      const at = `left: ${(place + 0.5) * (size + 4) - 2}px; top: ${(row + 0.5) * (size + 4) - 2}px`;
      if (kinds.has("official")) Object.assign(tile.dataset, { testid: "tile", state: played[row] ? STATES[colours(played[row], answer)[place]] : "tbd" });
      if (letter && kinds.has("sagging")) tile.style.translate = "0 40%";
      if (letter && kinds.has("mislabelled")) tile.dataset.state = "tbd";
      if (played[row] && kinds.has("styled")) tile.dataset.drawn = letter;
      else if (kinds.has("layer")) floating.push(make("b", { style: at }, letter));
      else if (letter) tile.append(letter);
      else if (kinds.has("reminding") && row === played.length && played.some((word) => word[place] === answer[place])) tile.append(make("span", { style: "color: #aaa" }, answer[place]));
      return tile;
    });
    const className = kinds.has("sticky") && row === played.length && drafted ? "row input" : "row";
    return make("div", { className, ...(kinds.has("official") && { role: "group", ariaLabel: `Row ${row + 1}` }) }, ...tiles);
  });
  return make("div", { className: "board", style: `--size: ${size}px` }, ...rows, ...floating);
}

const line = make("p", { className: kinds.has("floating") ? "row input" : "" });

function draw() {
  const open = answers.filter((answer) => !game.guesses.includes(answer));
  if (kinds.has("thinning")) size = 60 - 10 * open.length;
  const solved = kinds.has("thinning") ? [] : answers.filter((answer) => !open.includes(answer));
  main.replaceChildren(...(kinds.has("thinning") || kinds.has("sorting") ? [...open, ...solved] : answers).map(board));
  if (kinds.has("floating")) line.replaceChildren(...[0, 1, 2, 3, 4].map((place) => make("div", { className: "tile", style: `--size: ${size}px` }, game.draft[place] ?? "")));
  else line.textContent = `Your guess: ${game.draft.join("")}`;
  if (kinds.has("floating")) main.append(line);
}

function play(word) {
  if (/^[a-z]{5}$/.test(word)) [game.guesses, game.draft] = [[...game.guesses, word], []];
  draw();
  if (kinds.has("alerting") && word === answers[0]) {
    alert("Well done");
    for (const tile of document.querySelectorAll(".tile")) tile.replaceWith(make("div", { className: "tile" }));
  }
}

function type(key) {
  if (key === "Enter") return kinds.has("line") || play(game.draft.join(""));
  if (key === "Backspace") game.draft.pop();
  else if (/^[a-z]$/.test(key) && game.draft.length < 5) game.draft.push(key);
  draw();
}

// A key that comes hard on the heels of another takes its place in the row, and shows nothing.
let lastKey = 0;
function typeSlowly(key, now) {
  const hasty = key.length === 1 && now - lastKey < 60 && game.draft.length === 2;
  lastKey = now;
  if (hasty) game.draft.push("");
  else type(key);
}

const onSubmit = (act) => ({ onsubmit: (event) => (event.preventDefault(), act(event.target.elements[0])) });

if (kinds.has("box")) {
  const search = make("input", { placeholder: "Search words", oninput: () => (game.searched += search.value) });
  const guess = onSubmit((field) => (play(field.value), (field.value = "")));
  document.body.prepend(search, make("form", guess, make("input", { placeholder: "Your guess" }), make("button", {}, "Submit")));
  search.focus();
} else if (kinds.has("formless")) {
  const field = make("input", { placeholder: "Enter your guess" });
  const send = make("button", { onclick: () => (play(field.value), (field.value = "")) }, "Submit your guess");
  document.body.append(field, send, make("p", {}, ...[..."abcdefghijklmnopqrstuvwxyz"].map((letter) => make("i", {}, letter))));
} else if (kinds.has("inputs")) {
  main.oninput = ({ target }) => (game.draft = [...target.parentElement.children].map((tile) => tile.value));
  main.addEventListener("keydown", ({ key }) => key === "Enter" && play(game.draft.join("")));
} else {
  addEventListener("keydown", ({ key, timeStamp }) => (kinds.has("slow") ? typeSlowly(key, timeStamp) : type(key)));
}
if (kinds.has("line")) document.body.append(line, make("button", { onclick: () => play(game.draft.join("")) }, "Check"));
if (kinds.has("sticky") || kinds.has("floating")) main.className = "pane";
// Samples of the game's own shape and markup: a game that was won with the bot's opener, and an empty board.
if (kinds.has("samples")) {
  const { guesses } = game;
  const sample = (...words) => ((game.guesses = words), board("salty"));
  main.before(make(kinds.has("official") || kinds.has("unquoted") ? "div" : "article", {}, "How to play", sample("salet", "salty")));
  if (kinds.has("growing") && kinds.has("unquoted")) main.before(make("h2", {}, "Today's game"));
  if (!typedApart) main.after(make("div", {}, sample()));
  game.guesses = guesses;
}
if (kinds.has("undealt")) {
  main.style.display = "none";
  document.body.append(make("button", { onclick: ({ target }) => (target.textContent === "Easy mode" ? (main.style.display = "") : (target.textContent = "Easy mode")) }, "Go to the puzzle »"));
}
draw();
