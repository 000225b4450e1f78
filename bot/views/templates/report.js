const $ = (id) => document.getElementById(id);
const games = JSON.parse($("games").textContent);
const dialog = document.querySelector("dialog");
const COLOURS = { g: "green", y: "yellow", b: "grey" };
const wide = matchMedia("(min-width: 900px)");
const tabs = [...document.querySelectorAll("main > section")].map((section) => section.dataset.tab);
const pairedTabs = new Set(games.filter((game, at) => game.group === games[at + 1]?.group).map((game) => game.tab));
/** `turn` may be past the end of a short game, so that it is kept for a longer one of the same day. */
const shown = { tab: tabs[0], index: 0, beside: undefined, turn: 1, words: false, spoilers: false };
/** A game that the reader can still play shows only its score. `shown.spoilers` lasts while its day stays open. */
const isFolded = (index) => games[index].withheld || (games[index].spoiler && !shown.spoilers);
const canUnfold = (index) => isFolded(index) && !games[index].withheld;
const guessesOf = (index) => (isFolded(index) ? [] : games[index].guesses.split(" "));
const hasRoomForTwo = () => wide.matches || games[shown.index].size === "one";
const onShow = () =>
  hasRoomForTwo() && shown.beside !== undefined ? [shown.index, shown.beside].sort((a, b) => a - b) : [shown.index];
const lastTurn = () => Math.max(1, ...onShow().map((index) => guessesOf(index).length));
const turnOnShow = () => Math.min(shown.turn, lastTurn());

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** The indices of the games that share a day with this one. */
function groupOf(index) {
  let first = index;
  let last = index;
  while (games[first - 1]?.group === games[index].group) first -= 1;
  while (games[last + 1]?.group === games[index].group) last += 1;
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

/** A game of the day before or after: the same player's, if there is one. */
function neighbour(step) {
  const game = games[shown.index];
  const index = groupOf(shown.index).at(step < 0 ? 0 : -1) + step;
  if (games[index]?.tab !== game.tab) return undefined;
  return groupOf(index).find((other) => games[other].who === game.who) ?? index;
}

function wordsLeft(board, turn) {
  const [count, ...words] = board.left[turn - 1]?.split(" ") ?? [];
  return { count: Number(count), words };
}

function rowOf(board, guess, turn, now) {
  const colours = board.colours.split(" ")[turn - 1];
  const played = turn <= now && board.opens <= now;
  const letters = shown.words && played && colours ? guess : "";
  const tiles = [0, 1, 2, 3, 4].map((place) => element("i", colours?.[place] ?? "", letters[place] ?? ""));
  const count = played && turn <= board.left.length ? wordsLeft(board, turn).count.toLocaleString("en") : "";
  const state = !colours ? "blank" : !played ? "coming" : turn === now ? "now" : "";
  const row = element("div", `row ${state}`, ...tiles, element("small", "", count));
  if (colours && played) {
    row.setAttribute("role", "img");
    row.setAttribute("aria-label", [letters, ...[...colours].map((colour) => COLOURS[colour])].join(" "));
  }
  return row;
}

function captionOf(board, now, isLastTurn) {
  const caption = (heading, words) =>
    element("figcaption", "", element("b", "", heading), element("span", "", shown.words ? words : ""));
  if (board.opens > now) return caption("Not open", isLastTurn ? (board.answer ?? "") : "");
  if (board.solved && board.solved <= now) return caption(`Solved on ${board.solved}`, board.answer);
  const { count, words } = wordsLeft(board, now);
  const heading = count ? `${count.toLocaleString("en")} ${count === 1 ? "word" : "words"} left` : "No known word fits";
  if (isLastTurn && board.answer) return caption(heading, `Answer: ${board.answer}`);
  return caption(heading, words.join(" ") + (count > words.length ? "\u00a0…" : ""));
}

function paneOf(index, isPaired) {
  const game = games[index];
  const heading = isPaired ? [element("h4", "", `${game.who}: ${game.result}`)] : [];
  if (isFolded(index)) {
    const note = "You can still play this puzzle, and even the colours would give it away.";
    return element("div", "pane", ...heading, element("p", "folded", note));
  }
  const guesses = guessesOf(index);
  const now = Math.min(shown.turn, guesses.length);
  const rows = game.boards.length === 1 ? game.limit : lastTurn();
  const boards = game.boards.map((board) => {
    const grid = Array.from({ length: rows }, (_, row) => rowOf(board, guesses[row], row + 1, now));
    return element("figure", "", ...grid, captionOf(board, now, now === guesses.length));
  });
  return element("div", "pane", ...heading, ...boards);
}

function drawTurn() {
  const [indices, turn, last] = [onShow(), turnOnShow(), lastTurn()];
  $("boards").replaceChildren(...indices.map((index) => paneOf(index, indices.length > 1)));
  for (const button of $("players").children) button.ariaPressed = indices.includes(Number(button.dataset.game));
  dialog.classList.toggle("paired", hasRoomForTwo() && pairedTabs.has(games[shown.index].tab));
  const guesses = shown.words ? indices.map((index) => guessesOf(index)[turn - 1] ?? "–") : [];
  const note = turn <= games[shown.index].prefilled ? " (pre-filled)" : "";
  $("status").replaceChildren(`Guess ${turn} of ${last}${note} `, element("b", "", guesses.join(" / ").toUpperCase()));
  if (indices.every(isFolded)) $("status").replaceChildren("Folded away");
  Object.assign($("turn"), { max: last, value: turn });
  // A button that is truly disabled drops the focus, and with it the arrow keys.
  $("back").ariaDisabled = turn === 1;
  $("next").ariaDisabled = turn === last;
  $("reveal").textContent = indices.some(canUnfold) ? "Reveal this game" : `${shown.words ? "Hide" : "Show"} the words`;
  $("reveal").hidden = indices.every((index) => games[index].withheld);
}

function goTo(turn) {
  shown.turn = Math.max(1, Math.min(turn, lastTurn()));
  drawTurn();
}

/** The game to show beside this one: that which was chosen before it, or the same player's as before, or any. */
function partnerOf(index) {
  const others = groupOf(index).filter((other) => other !== index);
  const before = dialog.open ? [shown.index, shown.beside] : [];
  const same = others.find((other) => before.some((old) => games[old]?.who === games[other].who));
  return before.find((old) => others.includes(old)) ?? same ?? others[0];
}

function drawDay(index) {
  const game = games[index];
  $("title").textContent = game.title;
  $("day").textContent = game.day;
  $("players").replaceChildren(
    ...groupOf(index).map((other) => {
      const { who, result, tone } = games[other];
      const button = element("button", "", element("i", tone), element("span", "", `${who}: ${result}`));
      button.dataset.game = other;
      return button;
    }),
  );
  $("earlier").ariaDisabled = neighbour(-1) === undefined;
  $("later").ariaDisabled = neighbour(1) === undefined;
  dialog.dataset.boards = game.size;
}

function openGame(index) {
  if (index === undefined) return;
  const isSameDay = dialog.open && games[index].group === games[shown.index].group;
  Object.assign(shown, { index, beside: partnerOf(index) });
  if (!isSameDay) {
    Object.assign(shown, { turn: 1, words: $("spoil")?.checked ?? true, spoilers: false });
    drawDay(index);
  }
  drawTurn();
  if (!dialog.open) {
    dialog.showModal();
    $("scroller").scrollTop = 0;
  }
  matchHistory();
}

function showTab(chosen) {
  shown.tab = chosen;
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.dataset.tab !== chosen;
  for (const button of document.querySelectorAll("nav button")) button.ariaPressed = button.dataset.tab === chosen;
}

function chooseTab(chosen) {
  showTab(chosen);
  matchHistory();
}

// The address names the tab and the open game, so that a reload keeps them. It never says what was revealed.
// An open game is one entry in the browser's history, above its tab's, so that Back closes it. Only it has a state.
let isGoingBack = false;
const tabInAddress = () => tabs.find((tab) => `#${tab}` === location.hash.split("/")[0]) ?? tabs[0];

function matchHistory() {
  if (isGoingBack) return;
  if (!history.state && tabInAddress() !== shown.tab) history.replaceState(null, "", `#${shown.tab}`);
  if (dialog.open) {
    history[history.state ? "replaceState" : "pushState"]({ isGame: true }, "", `#${games[shown.index].address}`);
  } else if (history.state) {
    isGoingBack = true;
    history.back();
  }
}

function followHistory() {
  const wasAsked = isGoingBack;
  isGoingBack = false;
  if (wasAsked) return matchHistory();
  showTab(tabInAddress());
  const index = games.findIndex((game) => `#${game.address}` === location.hash);
  if (index < 0) {
    history.replaceState(null, "");
    return dialog.close();
  }
  // A link straight to a game has no entry beneath it to go back to.
  if (!history.state) history.replaceState(null, "", `#${shown.tab}`);
  openGame(index);
}

const ACTIONS = {
  earlier: () => openGame(neighbour(-1)),
  later: () => openGame(neighbour(1)),
  close: () => dialog.close(),
  back: () => goTo(turnOnShow() - 1),
  next: () => goTo(turnOnShow() + 1),
  reveal() {
    if (onShow().some(canUnfold)) shown.spoilers = true;
    else shown.words = !shown.words;
    drawTurn();
  },
};

const scroll = (top) => () => $("scroller").scrollBy({ top: top($("scroller")) });
const KEYS = {
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.next,
  ArrowUp: scroll(() => -60),
  ArrowDown: scroll(() => 60),
  PageUp: scroll((box) => -0.9 * box.clientHeight),
  PageDown: scroll((box) => 0.9 * box.clientHeight),
  Home: scroll((box) => -box.scrollHeight),
  End: scroll((box) => box.scrollHeight),
};

// When a click opens or closes a game, the rest of a double click would land on whatever is now under the pointer.
let wasOpenAtFirstClick = false;
const isStray = (event) => event.detail > 1 && dialog.open !== wasOpenAtFirstClick;

document.addEventListener("mousedown", (event) => {
  if (event.detail <= 1) wasOpenAtFirstClick = dialog.open;
  if (isStray(event)) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (isStray(event)) event.preventDefault();
  else if (event.target === dialog) dialog.close();
  else if (button?.dataset.game) openGame(Number(button.dataset.game));
  else if (button?.dataset.tab) chooseTab(button.dataset.tab);
  else ACTIONS[button?.id]?.();
});
document.addEventListener("keydown", (event) => {
  if (dialog.open && KEYS[event.key] && !event.altKey && !event.metaKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
$("turn").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
wide.addEventListener("change", () => dialog.open && drawTurn());
dialog.addEventListener("close", matchHistory);
addEventListener("popstate", followHistory);
followHistory();
