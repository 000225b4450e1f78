// Reading boards with no selectors: each tile's letter, what its labels say, and its colour.

// The first pattern that matches decides, as "incorrect" holds "correct" and "wrong spot" holds "wrong".
const HINTS = [
  ["t", /\btbd\b|being guessed|invalid guess|current guess/],
  ["y", /present|different (spot|place|position)|(wrong|incorrect) (spot|place|position|location)|misplaced|elsewhere|word match|(almost|partial(ly)?|semi|half|nearly) (correct|match|right)/],
  ["b", /absent|incorrect|not in (the )?word|\bwrong\b/],
  ["g", /\bcorrect\b|exact match/],
];
const REFUSAL_PLACES = "[role=alert], [role=status], [aria-live], [class*=toast i], [class*=alert i], [class*=message i]";

// Labels and attributes say what a tile is. Class names only suggest it, and are marked with a capital.
function hintOf(parts) {
  const hint = (text) => HINTS.find(([, pattern]) => pattern.test(text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ").toLowerCase()))?.[0];
  const attributes = parts.flatMap((part) => [...part.attributes]);
  const values = (test) => attributes.filter(({ name }) => test(name)).map(({ value }) => value).join(" | ");
  const stated = hint(values((name) => !/^(class|style|id|role)$/.test(name)));
  // "wrong" is some games' word for a misplaced letter.
  if (stated === "b" && !/absent|is incorrect|not in/.test(values(() => true))) return "B";
  return stated ?? hint(values((name) => name === "class"))?.toUpperCase() ?? "";
}

function isMoving(cells) {
  const parts = new Set(cells.flatMap((cell) => cell.parts));
  const roots = new Set([...parts].map((part) => part.getRootNode()));
  return [...roots].some((root) =>
    root.getAnimations().some(
      ({ playState, effect }) => playState === "running" && parts.has(effect?.target) && effect.getComputedTiming().endTime < 20000,
    ),
  );
}

// Finding the boards costs far more than reading them, so cells are reused for a moment while they last.
function currentBoards(wanted) {
  const last = memory.boards;
  const refresh = (cell) => cell.element.isConnected && (cell.parts = partsOf(cell.element)) && (cell.letter = letterIn(cell.parts));
  const fresh = last && last.wanted === JSON.stringify(wanted) && performance.now() - last.at < 700;
  if (fresh && last.found.length === wanted?.boards && last.found[0].length === wanted.rows && last.found.flat(2).every(refresh)) return last.found;
  memory.boards = { found: findBoards(wanted), wanted: JSON.stringify(wanted), at: performance.now() };
  return memory.boards.found;
}

// What has been typed, where it shows in a text box or on a line of its own.
function draftApart(geometry, box) {
  if (box) return guessBox()?.value.toLowerCase().replace(/[^a-z]/g, "?") ?? null;
  return geometry?.line ? draftOn(geometry) : null;
}

function readVisually(wanted, geometry) {
  memory.line = elementAt(geometry?.line);
  const boards = geometry?.pitch ? boardsBy(geometry, wanted) : currentBoards(wanted);
  if (geometry?.ink) boards.forEach((rows) => dropReminders(rows, geometry.ink));
  const cells = boards.flat(2);
  remember(cells.map((cell) => cell.element));
  if (!cells.length) return { grids: [] };
  const tile = ({ element, layers = [element], parts, letter }) => [letter, letter === " " ? "" : hintOf(parts), layers.reduce((below, layer) => colourOf(layer, below, true), undefined)];
  const notes = () => [...cells[0].element.ownerDocument.querySelectorAll(REFUSAL_PLACES)].slice(0, 200);
  return {
    // Of the empty rows only the first is measured; the rest look the same.
    grids: boards.map((rows) => rows.map((row, i) => (i && !wordOf(rows[i - 1]).trim() && !wordOf(row).trim() ? [] : row.map(tile)))),
    moving: isMoving(cells),
    message: messageIn(() => notes().filter((note) => note.textContent.trim().length < 80)),
  };
}

// The on-screen key for a letter, "enter" or "backspace": one of some 26 small things with a letter each.
function findKey(wanted) {
  const page = memory.cells?.[0]?.ownerDocument ?? document;
  const tiles = new Set(memory.cells);
  const names = { enter: /^(enter|submit|return|go|↵|⏎|↩)\b|^[↵⏎↩]/, backspace: /backspace|bksp|delete|erase|^(del|back|bs|undo|<[<-]?|[←⌫⬅⇦⟵◀⌦✕×]\ufe0f?)$/ };
  const isKey = (element) => {
    if (element.matches("textarea, input:not([type=button], [type=submit])")) return false;
    const text = element.textContent.trim().toLowerCase();
    if (!names[wanted]) return text.replace(/[\d\s]/g, "") === wanted; // A key may number its boards.
    const labels = [text, ...["aria-label", "title", "data-key", "id"].map((name) => element.getAttribute(name)?.toLowerCase() ?? "")];
    const marks = [element, ...element.children].flatMap((part) => [...part.attributes]).flatMap(({ value }) => value.toLowerCase().split(/[^a-z]+/));
    return text.length < 12 && !/^[a-z]$/.test(text) && [...labels, ...marks.filter((mark) => mark.length > 3)].some((label) => names[wanted].test(label));
  };
  const small = (element) => element.offsetWidth > 10 && element.offsetWidth < 200 && element.offsetHeight < 120;
  const outsideGame = (element) => ![...ancestorsOf(element)].some((ancestor) => tiles.has(ancestor));
  const keys = everything(page).filter((element) => element.childElementCount < 40 && isKey(element) && small(element) && outsideGame(element));
  const hasAlphabet = (element) => new Set(element?.textContent.toLowerCase().match(/[a-z]/g)).size >= 24 && element.textContent.replace(/[\d\s]/g, "").length < 90;
  // A letter of the title has the alphabet around it too, but further out.
  const nearness = (key) => depthOf([...ancestorsOf(key)].slice(0, 5).find(hasAlphabet));
  return keys.filter(nearness).sort((a, b) => nearness(b) - nearness(a));
}
