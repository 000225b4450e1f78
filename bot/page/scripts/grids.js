// Finding boards as a person would: stacks of five cells in a line, each holding one letter at most.

const FEWEST_ROWS = 4;
const LARGE_PAGE = 4000;
const KEYBOARD_ROW = /^(qwert|yuiop|azert|zuiop|asdfg|abcde|fghij|klmno|pqrst|uvwxy)$/;

// Where the middle of an element is laid out, ignoring scrolling and the transforms that animate tiles.
function placeOf(element) {
  if (element.offsetWidth === undefined) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, width, height };
  }
  let [x, y] = [0, 0];
  for (let at = element; at; at = at.offsetParent) [x, y] = [x + at.offsetLeft, y + at.offsetTop];
  return { x: x + element.offsetWidth / 2, y: y + element.offsetHeight / 2, width: element.offsetWidth, height: element.offsetHeight };
}

// An element and its descendants, or null if they are too many or too branched for one tile.
function partsOf(element, parts = []) {
  const children = childrenOf(element);
  parts.push(element);
  return parts.length <= 10 && children.length <= 4 && children.every((child) => partsOf(child, parts)) ? parts : null;
}

// A tile's letter, " " for none, or null if its text shows that it is no tile. Both faces may hold the letter.
function letterIn(parts) {
  const texts = [];
  for (const part of parts) {
    if (part.localName === "input") texts.push(part.value);
    for (const holder of [part, part.shadowRoot]) {
      for (let node = holder?.firstChild; node; node = node.nextSibling) if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
    }
  }
  const words = texts.map((text) => text.replace(/[\s\u200b]/g, "").toLowerCase()).filter(Boolean);
  const letters = new Set(words.filter((text) => /^[a-z]$/.test(text)));
  if (letters.size) return letters.size === 1 ? [...letters][0] : null;
  return words.every((text) => text.length <= 2 && !/\p{L}/u.test(text)) ? " " : null;
}

// What asking the page has shown to be no part of a board: a sample's tile, or the line that shows the draft.
const isNoBoard = (element) => element === memory.line || Boolean(memory.samples?.has(element));

// Whether an element stands in an article or a figure that has nothing to play with.
function isQuoted(element) {
  const prose = [...ancestorsOf(element)].findLast((at) => at.matches("article, figure, aside"));
  return Boolean(prose) && !prose.querySelector("button, input, [role=button]");
}

// The items that pass a test, or all of them if none does.
const preferring = (items, test) => (items.some(test) ? items.filter(test) : items);

// Groups items by how close they are in the markup to where letters landed or, until some have, to the keyboard.
// The closest come first.
function byCloseness(items, elementOf) {
  if (items.length < 2) return [items];
  const marks = memory.landed?.map((chain) => chain.find((at) => at.isConnected)) ?? findKey("q");
  const around = new Set(marks.flatMap((mark) => [...ancestorsOf(mark)]));
  const closeness = (element) => depthOf([...ancestorsOf(element)].find((at) => around.has(at))) - (isQuoted(element) ? 0.5 : 0);
  return [...Map.groupBy(items, (item) => closeness(elementOf(item)))].sort(([a], [b]) => b - a).map(([, group]) => group);
}

// Adds the cells under `element` to `found`, by the pane that they scroll or float in.
function collectCells(element, pane, found) {
  found.visited += 1;
  if (isNoBoard(element)) return;
  const { offsetWidth: width = element.getBoundingClientRect().width, offsetHeight: height = width } = element;
  if (!width && !height && !element.checkVisibility() && styleOf(element).display !== "contents") return;
  if (width >= 12 && width <= 180 && height >= 3 && height <= 180 && height < width * 2.2) {
    const parts = partsOf(element);
    const letter = parts && letterIn(parts);
    if (letter) {
      if (element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true })) {
        if (!found.panes.has(pane)) found.panes.set(pane, []);
        found.panes.get(pane).push({ element, parts, letter, ...placeOf(element) });
      }
      return;
    }
  }
  const children = element.matches("iframe") ? [element.contentDocument?.body].filter(Boolean) : childrenOf(element);
  if (children.length) {
    const style = styleOf(element);
    const scrolls = /auto|scroll/.test(style.overflowY) && height > 200;
    if (scrolls || style.position === "fixed" || element.matches("iframe, dialog")) pane = element;
  }
  for (const child of children) collectCells(child, pane, found);
}

// Splits a sorted list wherever two neighbours do not belong together.
function runsOf(items, together) {
  const runs = [];
  items.forEach((item, i) => (i && together(items[i - 1], item) ? runs.at(-1).push(item) : runs.push([item])));
  return runs;
}

const chunksOf = (items, size) => Array.from({ length: items.length / size }, (_, i) => items.slice(i * size, (i + 1) * size));

// Rows of five. Boards that touch side by side make one run of ten, fifteen or more.
function rowsIn(cells) {
  const lines = runsOf(cells.sort((a, b) => a.y - b.y), (a, b) => b.y - a.y <= 2.5);
  const adjacent = (a, b) => Math.abs(a.width - b.width) <= 2 + a.width / 12 && Math.abs(b.x - a.x - a.width * 1.25) <= a.width * 0.4;
  const runs = lines.flatMap((line) => runsOf(line.sort((a, b) => a.x - b.x), adjacent));
  return runs.filter((run) => run.length % 5 === 0).flatMap((run) => chunksOf(run, 5)).filter((row) => !KEYBOARD_ROW.test(wordOf(row)));
}

function commonAncestor(elements) {
  let ancestor = elements[0];
  while (ancestor && !elements.every((element) => isWithin(element, ancestor))) ancestor = parentOf(ancestor);
  return ancestor;
}

const depthOf = (element) => (element ? 1 + depthOf(parentOf(element)) : 0);

// Boards that touch from above show as a seam: a wider gap, or rows that are less closely related in the page.
function splitAtSeams(rows) {
  const pairs = rows.slice(1).map(([cell], i) => [rows[i][0], cell]);
  const gaps = pairs.map(([above, below]) => below.y - above.y - (above.height + below.height) / 2);
  const depths = pairs.map((pair) => depthOf(commonAncestor(pair.map((cell) => cell.element))));
  const usual = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  for (const isSeam of [(i) => gaps[i] > usual(gaps) + 4, (i) => depths[i] < usual(depths)]) {
    const pieces = runsOf([...rows.keys()], (i) => !isSeam(i)).map((piece) => piece.map((i) => rows[i]));
    if (pieces.length > 1 && pieces.every((piece) => piece.length === pieces[0].length && piece.length > FEWEST_ROWS)) return pieces;
  }
  return [rows];
}

function gridsIn(cells) {
  const columns = runsOf(rowsIn(cells).sort(([a], [b]) => a.x - b.x), ([a], [b]) => b.x - a.x <= 4);
  const stacked = ([a], [b]) => Math.abs(a.width - b.width) <= 2 + a.width / 6 && b.y - a.y - (a.height + b.height) / 2 <= Math.max(10, a.width * 0.45);
  const stacks = columns.flatMap((rows) => runsOf(rows.sort(([a], [b]) => a.y - b.y), stacked));
  return stacks.filter((rows) => rows.length >= FEWEST_ROWS && rows.length <= 400).flatMap(splitAtSeams);
}

const wordOf = (row) => row.map((cell) => cell.letter).join("");

// Examples in a tutorial are full of letters and float above the page; a game fills its rows from the top.
function isBoard(rows) {
  if (isQuoted(rows[0][0].element)) return false;
  const words = rows.map(wordOf);
  if (words.some((word, i) => i && word.trim() && !words[i - 1].trim())) return false;
  return words.some((word) => !word.trim()) || !overlayAround(rows[0][0].element);
}

// The boards in reading order, each a list of rows of cells: the largest set of equal grids, of the wanted shape if any is.
function findBoards(wanted) {
  const search = (root) => {
    const found = { panes: new Map(), visited: 0 };
    collectCells(root, root, found);
    let grids = [...found.panes.values()].flatMap(gridsIn).filter(isBoard);
    // With no seam to go by, the expected number of rows says where touching boards part.
    if (wanted && wanted.boards > 1) grids = grids.flatMap((rows) => (rows.length % wanted.rows ? [rows] : chunksOf(rows, wanted.rows)));
    const sets = runsOf(grids.sort((a, b) => a.length - b.length || a[0][0].width - b[0][0].width), (a, b) => a.length === b.length && b[0][0].width - a[0][0].width <= 2 + a[0][0].width / 6);
    const fits = (set) => Boolean(wanted) && set.length === wanted.boards && set[0].length === wanted.rows;
    const area = (set) => set.length * set[0].length * set[0][0][0].width ** 2;
    const withoutSamples = (set) => (set.length > wanted?.boards && byCloseness(set, (rows) => rows[0][0].element).slice(0, 1).find(fits)) || set;
    const [best = []] = sets.map(withoutSamples).sort((a, b) => fits(b) - fits(a) || area(b) - area(a));
    return { boards: best, fits: best.length > 0 && (!wanted || fits(best)), visited: found.visited };
  };
  // A very large page is searched once; after that, only the part that held the boards.
  let result = memory.gameRoot?.isConnected ? search(memory.gameRoot) : null;
  if (!result?.fits) {
    result = search(document.documentElement);
    const corners = result.boards.flatMap((rows) => [rows[0][0].element, rows.at(-1)[4].element]);
    memory.gameRoot = result.fits && result.visited > LARGE_PAGE ? commonAncestor(corners) : null;
  }
  return inReadingOrder(result.boards);
}

function inReadingOrder(boards) {
  const top = (rows) => rows[0][0].y - rows[0][0].height / 2;
  const bands = runsOf(boards.sort((a, b) => top(a) - top(b)), (a, b) => top(b) - top(a) < a[0][0].width);
  return bands.flatMap((band) => band.sort((a, b) => a[0][0].x - b[0][0].x));
}
