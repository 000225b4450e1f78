// The panel beside the game. It stands outside the body in a closed shadow root, where no reader and no click goes.

const PANEL_STYLE = `
  * { box-sizing: border-box; margin: 0; }
  main { inset: 0; width: auto; height: 100%; padding: 0; border: 0; overflow: hidden; display: flex; justify-content: end;
         background: none; color: #e8ecf1; font-family: system-ui, sans-serif; pointer-events: none; }
  main[hidden] { display: none; }
  section { container-type: size; background: #14181f; }
  .g { background: #35874f; }
  .y { background: #d9ae2b; color: #14181f; }
  .b { background: #434b58; }

  .story { height: 100%; padding: 0.9em 1.1em 0.6em; display: flex; flex-direction: column; gap: 0.6em; overflow: hidden;
           font-size: min(4.3cqw, 100cqh / var(--height)); line-height: 1.3; overflow-wrap: anywhere; }
  .story > * { flex: none; }
  header { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 0.6em; }
  h1, h2 { font-size: 1.3em; }
  h2 { color: #8fd98a; }
  small { font-size: 0.9em; color: #aab4c3; }
  .story > .turns { flex: 0 1 auto; min-height: 0; overflow: hidden; display: flex; flex-direction: column; justify-content: end; }
  .turn { display: flex; gap: 0.5em; padding: 0.1em 0; align-items: baseline; }
  .turn > b { flex: none; width: 4.4em; font-size: 0.9em; white-space: nowrap; }
  .turn:has(.word) { flex-direction: column; gap: 0.15em; padding: 0.2em 0; }
  .word { display: flex; gap: 0.15em; }
  .word b { width: 1.7em; line-height: 1.7; border-radius: 0.15em; text-align: center; }
  .now { display: grid; gap: 0.3em; padding-top: 0.5em; border-top: 0.08em solid #2c3440; }
  .now:empty, .boards:empty, .turns:empty { display: none; }
  .tiles { display: flex; gap: 0.3em; text-align: center; }
  .tiles b { display: block; width: 2.8em; line-height: 1.5; border-radius: 0.2em; background: color-mix(in srgb, #3b7dd8 var(--size), #39424f); }
  .boards { display: grid; gap: 0.15em; }
  .board { display: flex; gap: 0.5em; align-items: baseline; padding: 0 0.3em; white-space: nowrap; border-radius: 0.15em;
           background: linear-gradient(to right, #24497f var(--size, 0%), transparent 0); }
  .board small { flex: 1; height: 1.3em; overflow: hidden; display: flex; flex-wrap: wrap; gap: 0 0.6em; color: #c3ccd9; }
  .board i { font-size: 0.9em; font-style: normal; }
  .result { display: grid; gap: 0.4em; padding: 0.6em 0.8em; border-radius: 0.4em; background: #1d3527; }
  .result.lost { background: #3a2226; }
  .result.lost h2 { color: #f3a6a0; }
  .answers { display: flex; flex-wrap: wrap; gap: 0.3em; }
  .answers b { padding: 0.1em 0.4em; border-radius: 0.2em; }
  .answers b:only-child { font-size: 1.8em; letter-spacing: 0.1em; }
  .doing { margin-top: auto; color: #f2c94c; }

  .drawn { flex: 1; }
  .grids { --tile: min(96cqw / (5.4 * var(--across)), 96cqh / (var(--down) * (var(--rows) + 1.3)), 12cqh);
           height: 100%; display: grid; grid-template-columns: repeat(var(--across), auto); place-content: center;
           gap: calc(0.3 * var(--tile)) calc(0.4 * var(--tile)); font-size: calc(0.76 * var(--tile)); }
  .grid { display: grid; grid-template-columns: repeat(5, var(--tile)); grid-auto-rows: var(--tile); }
  .grid > small { grid-column: span 5; align-self: center; font-size: 0.8em; white-space: nowrap; }
  .grid > b { margin: calc(0.04 * var(--tile)); display: grid; place-content: center; line-height: 1; border-radius: 0.12em; }
  .grid > b:empty { background: #1d232d; }
`;

// Strings become text nodes, never markup. Empty children are left out.
function panelPart(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter(Boolean));
  return element;
}

function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
  return element;
}

// The style colours a tile, or fills a bar, by its `size`, from 0 to 1.
const sized = (element, size) => styled(element, { "--size": `${Math.round(size * 100)}%` });

const colouredTiles = (word, colours) => [...word.toUpperCase()].map((letter, at) => panelPart("b", colours[at], letter));

function turnPart({ word, colours, outcome }) {
  const guess = colours ? panelPart("span", "word", ...colouredTiles(word, colours)) : panelPart("b", "", word);
  return panelPart("p", "turn", guess, panelPart("small", "", outcome));
}

function choicePart({ choice, why, more, tiles, summary }) {
  const letters = tiles.map(({ letter, label, size }) => panelPart("span", "", sized(panelPart("b", "", letter), size), panelPart("small", "", label)));
  return panelPart(
    "div", "now",
    choice && panelPart("h2", "", choice),
    why && panelPart("p", "", why),
    more && panelPart("small", "", more),
    letters.length && panelPart("p", "tiles", ...letters),
    summary && panelPart("small", "", summary),
  );
}

// Each unsolved board gets one line, whose background is its bar.
function unsolvedPart(boards) {
  const lines = boards.map(({ answer, state, words, bar }, at) => {
    if (answer) return null;
    const name = panelPart("span", "", boards.length > 1 && panelPart("b", "", `${at + 1}: `), state);
    const likeliest = panelPart("small", "", ...words.map((word) => panelPart("span", "", word)));
    const figure = bar && panelPart("i", "", bar.weight ? `${bar.label} (weight ${bar.weight})` : bar.label);
    return sized(panelPart("p", "board", name, likeliest, figure), bar?.size ?? 0);
  });
  return panelPart("div", "boards", ...lines);
}

function resultPart({ stage, score, won, boards }) {
  const answers = boards.map(({ answer }) => panelPart("b", answer ? "g" : "b", answer || "?????"));
  return panelPart(
    "div", won ? "result" : "result lost",
    panelPart("h2", "", stage),
    panelPart("p", "answers", ...answers),
    panelPart("p", "", score),
    !won && panelPart("small", "", "Unsolved, with the likeliest words by the colours:"),
    unsolvedPart(boards),
  );
}

function storyPart(facts) {
  const { title, stage, strategy, score, turns, boards, guesses, doing } = facts;
  const subtitle = [!score && stage, strategy].filter(Boolean).join(" · ");
  const story = panelPart(
    "div", "story",
    panelPart("header", "", panelPart("h1", "", title || "autordle"), panelPart("small", "", subtitle)),
    panelPart("div", "turns", ...turns.map(turnPart)),
    ...(score ? [resultPart(facts)] : [choicePart(facts), unsolvedPart(boards), panelPart("p", "doing", doing)]),
  );
  // The height is in ems, so that the letters shrink in a low window. Turns that still do not fit go off the top.
  return styled(story, { "--height": Math.min(30 + guesses, 42) });
}

// More tiles than these, across and down, would be too small to read in a low window.
const MOST_BOARDS_ACROSS = 4, MOST_TILES_DOWN = 35;

function gridShape(count, guesses) {
  const down = count > 2 ? Math.max(2, Math.ceil(count / MOST_BOARDS_ACROSS)) : 1;
  return { "--across": Math.ceil(count / down), "--down": down, "--rows": Math.max(1, Math.min(guesses, Math.floor(MOST_TILES_DOWN / down - 1.3))) };
}

// Where all rows of all boards do not fit, solved boards are left out until the end, and each shows its latest rows.
function gridsPart({ boards, guesses, score }) {
  const showsAll = score || gridShape(boards.length, guesses)["--rows"] === guesses;
  const shown = [...boards.entries()].filter(([, board]) => showsAll || !board.answer);
  const shape = gridShape(shown.length, guesses);
  const grids = shown.map(([at, { rows }]) => {
    const tiles = rows.slice(-shape["--rows"]).flatMap(([word, colours]) => colouredTiles(word, colours));
    const blanks = Array.from({ length: 5 * shape["--rows"] - tiles.length }, () => panelPart("b", ""));
    return panelPart("div", "grid", panelPart("small", "", boards.length > 1 && `Board ${at + 1}`), ...tiles, ...blanks);
  });
  return styled(panelPart("div", "grids", ...grids), shape);
}

// The top layer shows last what entered it last, so the panel enters it again after each dialog or popover.
function raisePanel() {
  const main = memory.panel?.main;
  if (!main?.isConnected) return;
  main.togglePopover(false);
  main.togglePopover(true);
}

// A dialog within a shadow root sends no `toggle` to the window, but every modal dialog takes the focus.
const RAISING_EVENTS = ["toggle", "focusin"];

// A game that is positioned absolutely would still fill the window, unless the root element is positioned too.
const narrowing = (share) => Object.entries({ width: `${share * 100}vw`, position: "relative", "min-height": "100%" });

// The page is laid out in `share` of the width.
function openPanel(share) {
  if (!memory.panel?.host.isConnected || memory.panel.share !== share) {
    removePanel();
    const [host, main] = [document.createElement("autordle-panel"), panelPart("main", "")];
    const [root, sheet, listening] = [host.attachShadow({ mode: "closed" }), new CSSStyleSheet(), new AbortController()];
    sheet.replaceSync(PANEL_STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(Object.assign(main, { popover: "manual" }));
    host.inert = true;
    host.style.cssText = "all: initial !important";
    document.documentElement.append(host);
    for (const [name, value] of narrowing(share)) document.documentElement.style.setProperty(name, value, "important");
    memory.panel = { host, main, share, listening };
    for (const type of RAISING_EVENTS) addEventListener(type, raisePanel, { capture: true, signal: listening.signal });
    raisePanel();
    dispatchEvent(new Event("resize"));
  }
  return memory.panel;
}

function removePanel() {
  if (!memory.panel) return;
  for (const [name] of narrowing(1)) document.documentElement.style.removeProperty(name);
  memory.panel.host.remove();
  memory.panel.listening.abort();
  memory.panel = null;
}

const gameParts = () => (memory.frame?.isConnected ? [memory.frame] : (memory.cells ?? []).filter((cell) => cell.isConnected && cell.ownerDocument === document));

// The panel begins at the fraction `edge` of the window. The story has the fraction `story` of it, and boards the rest.
function drawPanel({ facts, share, edge, story, hidden, withBoards }) {
  const panel = openPanel(share);
  const left = (1 - (1 - edge) * story) * innerWidth;
  panel.main.style.left = `${edge * 100}vw`;
  panel.main.hidden = hidden || (!withBoards && gameParts().some((part) => part.getBoundingClientRect().right > left + 1));
  const contents = JSON.stringify([facts, story, withBoards]);
  if (contents === panel.contents) return;
  panel.contents = contents;
  const boards = withBoards ? [panelPart("section", "drawn", gridsPart(facts))] : [];
  panel.main.replaceChildren(...boards, styled(panelPart("section", "", storyPart(facts)), { width: `${story * 100}%` }));
}

// The size of the font in which a tile shows its letter, which the tile's innermost element sets.
function letterSize(tile) {
  const [inner] = childrenOf(tile);
  return inner ? letterSize(inner) : parseFloat(styleOf(tile).fontSize);
}

// `growth` is how many times larger the viewport must be for every tile to show beside the panel, with the page
// scrolled to its top. `letter` is the size of a typical tile's letter, in the page's pixels, if there are tiles.
function measureBoards() {
  const parts = gameParts();
  const panes = [...new Set(parts.flatMap((part) => [...ancestorsOf(part)]))].filter((at) => at !== document.documentElement && at.clientHeight > 100);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const bottom = Math.max(0, ...boxes.map((box) => box.bottom));
  const clipping = panes.filter((pane) => pane.scrollHeight > pane.clientHeight + 2 && styleOf(pane).overflowY !== "visible");
  const below = [bottom + scrollY - innerHeight, ...clipping.map((pane) => bottom + pane.scrollTop - pane.getBoundingClientRect().bottom)];
  const beside = Math.max(0, ...boxes.map((box) => box.right + scrollX)) / ((memory.panel?.share ?? 1) * innerWidth);
  const letters = (memory.cells ?? []).filter((cell) => cell.isConnected).map(letterSize).sort((one, other) => one - other);
  return { growth: Math.max(1 + Math.max(...below) / innerHeight, beside), letter: letters[letters.length >> 1] };
}
