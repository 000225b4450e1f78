// Finding boards from where typed letters appeared. Their spacing is then all that a tile is known by.

const KEYBOARD_RUN = /qwert|asdf|zxcv|azert|qsdf|abcde|klmno|uvwxy/;

function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

const isDrawn = (element) => element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });

// An element's own text, without that of its children, in lower case and without spaces.
function ownText(element) {
  let text = element.localName === "input" ? element.value : "";
  for (const holder of [element, element.shadowRoot]) {
    for (let node = holder?.firstChild; node; node = node.nextSibling) if (node.nodeType === Node.TEXT_NODE) text += node.data;
  }
  return text.replace(/[\s\u200b]/g, "").toLowerCase();
}

// A row that stays in view while the page scrolls under it.
const isPinned = (element) => element.offsetHeight < 200 && /sticky|fixed/.test(styleOf(element).position);

// How far a pinned row has floated up from its place after the element before it.
function liftOf(row) {
  const [before, { top }] = [row.previousElementSibling, row.getBoundingClientRect()];
  if (before) return before.getBoundingClientRect().bottom + (parseFloat(styleOf(parentOf(row)).rowGap) || parseFloat(styleOf(before).marginBottom)) - top;
  return row.nextElementSibling ? row.nextElementSibling.getBoundingClientRect().top - row.offsetHeight - top : 0;
}

// Calls `visit` on all that is drawn, frames of the same origin included. It returns true to skip an element's children.
// It is also told the pane that the element scrolls in, as rows that are scrolled away may lie behind anything,
// and how far scrolling has moved it.
function walk(element, visit, place = { depth: 0, pane: null, scrolled: 0, pinned: false }) {
  if (visit(element, place)) return;
  const children = element.localName === "iframe" ? [element.contentDocument?.body].filter(Boolean) : childrenOf(element);
  if (!children.length) return;
  const scrolls = element.scrollHeight > element.clientHeight + 20 && styleOf(element).overflowY !== "visible" && element !== document.body;
  const pinned = isPinned(element);
  const scrolled = place.scrolled + (scrolls ? element.scrollTop : 0) + (pinned ? liftOf(element) : 0);
  const inner = { depth: place.depth + 1, pane: scrolls ? element : place.pane, scrolled, pinned: pinned || place.pinned };
  for (const child of children) walk(child, visit, inner);
}

// The places where `letters` stand in a line, evenly spaced and one to an element.
function runsSpelling(letters) {
  const holders = [];
  walk(document.body, (element, { depth }) => {
    if (isNoBoard(element)) return true;
    const letter = ownText(element);
    if (letter.length === 1 && letters.includes(letter) && isDrawn(element)) holders.push({ element, letter, depth, ...boxOf(element) });
  });
  const isBeside = (left, right) => left.depth === right.depth && right.x - left.x > 6 && Math.abs(right.y - left.y) < Math.max(left.height, 8) * 0.4;
  const runs = holders.filter(({ letter }) => letter === letters[0]).map((first) => {
    const run = [first];
    for (const letter of letters.slice(1)) {
      const [next] = holders.filter((one) => one.letter === letter && isBeside(run.at(-1), one)).sort((a, b) => a.x - b.x);
      if (!next) return null;
      run.push(next);
    }
    return run;
  });
  // A tile with two faces holds its letter twice.
  const isNew = (run, i, all) => !all.slice(0, i).some(([other]) => Math.hypot(other.x - run[0].x, other.y - run[0].y) < 5);
  return runs.filter(Boolean).filter(isNew);
}

function routeTo(element) {
  const route = [];
  for (let at = element; at && at !== document.body; at = parentOf(at)) {
    const parent = parentOf(at);
    if (!parent) return null;
    route.unshift(childrenOf(parent).indexOf(at));
  }
  return route;
}

const lettersOf = (element) => (element?.textContent ?? "").toLowerCase().replace(/[^a-z]/g, "");

// What typing `letters` has shown about the page, or null if they are nowhere to be seen.
function findLetters(letters) {
  const isProbe = letters.length < 5;
  if (isProbe) Object.assign(memory, { samples: null, line: null, askedRoot: null });
  // A whole word may also stand in an article's sample.
  const runs = preferring(runsSpelling(letters).filter(([{ element }]) => !memory.spelledBefore?.get(letters)?.has(element)), ([{ element }]) => isProbe || !isQuoted(element));
  if (!runs.length) {
    let line = null;
    walk(document.body, (element) => {
      if (element.localName !== "input" && ownText(element).replace(/[^a-z]/g, "").endsWith(letters) && isDrawn(element)) line ??= element;
    });
    return isProbe && line ? apart(line, letters) : null;
  }
  const pitchOf = (run) => (run.at(-1).x - run[0].x) / (letters.length - 1);
  const pitch = runs.map(pitchOf).sort((a, b) => a - b)[runs.length >> 1];
  const anchors = runs.filter((run) => Math.abs(pitchOf(run) - pitch) < pitch * 0.13).map(([first]) => first);
  // Two rows that are no closer in the markup than two of these are on different boards.
  const stacked = anchors.flatMap((a) => anchors.filter((b) => b.y > a.y + 5 && Math.abs(b.x - a.x) < pitch / 2).map((b) => [a.element, b.element]));
  const seam = Math.max(0, ...stacked.map((pair) => depthOf(commonAncestor(pair))));
  const geometry = { pitch, seam, x: anchors[0].x + scrollX, y: anchors[0].y + scrollY, ink: isProbe ? inkOf(anchors[0].element) : "" };
  const stacks = stacksOf(cellsOf(pitch), geometry).flatMap((rows) => (isProbe || memory.spelledBefore?.has(letters) ? splitAtSeams(rows) : [rows])); // A sample may touch a board.
  const holders = new Set(anchors.map(({ element }) => element));
  const landed = stacks.filter((rows) => rows.flat().some(({ parts }) => parts.some((part) => holders.has(part))));
  if (isProbe && runs.length === 1) {
    const line = commonAncestor(runs[0].map(({ element }) => element));
    const pinned = [...ancestorsOf(line)].find(isPinned);
    const amongRows = (row) => [row.previousElementSibling, row.nextElementSibling].some((other) => Math.abs(other?.offsetHeight - row.offsetHeight) < pitch / 4);
    if (!landed.length || (pinned && !amongRows(pinned)) || (landed[0].length === 1 && findBoards(null).length)) return apart(line, letters);
  }
  if (!landed.length) return null;
  const boards = [...landed, ...restingBeside(landed, stacks)];
  // A page may draw its boards anew at any time, so all that holds them is kept too.
  memory.landed = landed.map((rows) => [...ancestorsOf(rows[0][0].element)]);
  memory.samples ??= new WeakSet(stacks.filter((rows) => !boards.includes(rows)).flat(2).flatMap(({ layers }) => layers));
  const typedIn = (rows) => rows.findLastIndex((row) => wordOf(row).trim());
  return { ...geometry, boards: landed.length, grows: boards.every((rows) => typedIn(rows) === rows.length - 1) };
}

// The game's boards that took no letters: solved ones, whose words are the first of an open board's, and those that
// wait their turn in a sequence, which has one open board and at least two more. Any other stack is a sample.
function restingBeside(landed, stacks) {
  const wordsOf = (rows) => rows.map(wordOf).filter((word) => /^[a-z]{5}$/.test(word)).join();
  const [open] = landed;
  const others = stacks.filter((rows) => !landed.includes(rows) && isQuoted(rows[0][0].element) <= isQuoted(open[0][0].element));
  const solved = others.filter((rows) => wordsOf(rows) && wordsOf(open).startsWith(wordsOf(rows)));
  const waiting = others.filter((rows) => !wordsOf(rows) && rows.length === open.length && rows[0][0].depth === open[0][0].depth);
  return landed.length === 1 && solved.length + waiting.length > 1 ? [...solved, ...waiting] : solved;
}

function inkOf(holder) {
  const { color, opacity } = styleOf(holder);
  return `${color} ${opacity}`;
}

// Some games show the letters that are already green in the active row, in another ink than typed ones.
function dropReminders(rows, typedInk) {
  const active = rows.findLastIndex((row) => wordOf(row).trim());
  const isGreen = ({ element }) => {
    const [red, green, blue] = colourOf(element, undefined, true);
    return green > red + 20 && green > blue + 10;
  };
  rows[active]?.forEach((cell, place) => {
    const known = rows.slice(0, active).some((row) => row[place].letter === cell.letter && isGreen(row[place]));
    const holder = known && cell.parts.find(ownText);
    if (holder && inkOf(holder) !== typedInk && !isVivid(channels(styleOf(holder).color).slice(0, 3)) && !isGreen(cell)) cell.letter = " ";
  });
}

// The draft shows on a line of its own, apart from the boards.
function apart(line, letters) {
  const route = routeTo((memory.line = line));
  return route && { boards: 1, line: route, label: lettersOf(line).slice(0, -letters.length) };
}

const elementAt = (route) => route?.reduce((element, index) => element && childrenOf(element)[index], document.body);

function draftOn({ line, label }) {
  const text = lettersOf(elementAt(line));
  return text.startsWith(label) && text.length <= label.length + 5 ? text.slice(label.length) : "";
}

// Whether `upper` belongs to a dialog, and not to a layer of the board that holds `lower`.
const overlayOver = (upper, lower) => Boolean(overlayAround(upper.element)) && !isWithin(lower.element, overlayAround(upper.element));

// A way to find the items that stand within a tile's width or so of some place.
function neighbourhoods(items, pitch) {
  const squares = Map.groupBy(items, ({ x, y }) => Math.round(x / pitch) * 1e5 + Math.round(y / pitch));
  return (x, y) => {
    const [near, middle] = [[], Math.round(x / pitch) * 1e5 + Math.round(y / pitch)];
    for (const across of [-1e5, 0, 1e5]) for (const down of [-1, 0, 1]) near.push(...(squares.get(middle + across + down) ?? []));
    return near;
  };
}

const isAt = (other, x, box, pitch) => other.pane === box.pane && Math.abs(other.x - x) < 1 + pitch * 0.13 && Math.abs(other.y - box.y) < Math.min(other.height, box.height) * 0.3;

// Lines of boxes that follow one another at the page's spacing.
function chainsOf(boxes, pitch, alike = () => true) {
  const around = neighbourhoods(boxes, pitch);
  const beside = (box, step) => around(box.x + step, box.y).find((other) => alike(box, other) && isAt(other, box.x + step, box, pitch));
  return boxes.filter((box) => !beside(box, -pitch)).map((first) => {
    const chain = [];
    for (let box = first; box; box = beside(box, pitch)) chain.push(box);
    return chain;
  });
}

// Everything of a tile's size that stands in a line of five or more of its kind, as scenery does not.
// Layers that lie on one another are one cell, and so is a letter that floats over one.
function cellsOf(pitch) {
  const [boxes, floating] = [[], []];
  walk(memory.askedRoot?.isConnected ? memory.askedRoot : document.body, (element, { depth, pane, scrolled, pinned }) => {
    if (isNoBoard(element)) return true;
    const box = boxOf(element);
    if (!box.width && !box.height) return !element.checkVisibility() && styleOf(element).display !== "contents";
    const sized = box.width >= pitch * 0.45 && box.width <= pitch * 1.12 && box.height >= 3 && box.height <= pitch * 2.2;
    const parts = (sized || box.width < pitch * 0.45) && partsOf(element);
    const letter = parts && letterIn(parts);
    if (!letter || !isDrawn(element) || (!sized && letter === " ")) return false;
    // Inline tiles hang from their baseline, so one with a letter may stand lower than the empty one beside it.
    const left = sized && boxes.at(-1)?.element === element.previousElementSibling && boxes.at(-1);
    const level = left && Math.abs(box.x - left.x - pitch) < pitch * 0.13 && Math.abs(box.y + scrolled - left.y) < box.height * 0.8;
    (sized ? boxes : floating).push({ element, layers: [element], parts, letter, depth, pane, pinned, ...box, y: level ? left.y : box.y + scrolled });
    return true;
  });
  const around = neighbourhoods(boxes, pitch);
  const chains = chainsOf(boxes, pitch, (a, b) => a.depth === b.depth && a.element.localName === b.element.localName);
  const inLine = new Set(chains.filter((chain) => chain.length >= 5).flat());
  const cells = new Set();
  for (const box of boxes) {
    if (!inLine.has(box)) {
      if (box.letter !== " ") floating.push(box);
      continue;
    }
    const below = around(box.x, box.y).find((other) => cells.has(other) && isAt(other, box.x, box, pitch) && !overlayOver(box, other));
    if (!below) cells.add(box);
    else Object.assign(below, { layers: [...below.layers, box.element], parts: [...below.parts, ...box.parts], letter: box.letter.trim() || below.letter });
  }
  for (const { letter, parts, pane, x, y } of floating.filter(({ element }) => !element.closest("button"))) {
    const holds = (cell) => cell.pane === pane && Math.abs(cell.x - x) < cell.width / 5 && Math.abs(cell.y - y) < cell.height / 4;
    const cell = around(x, y).find((one) => cells.has(one) && one.letter === " " && holds(one) && !overlayOver({ element: parts[0] }, one));
    if (cell) Object.assign(cell, { letter, parts: [...cell.parts, ...parts] });
  }
  return [...cells];
}

// Stacks of rows, each row five cells at the page's spacing.
function stacksOf(cells, { pitch, seam }) {
  const rows = chainsOf(cells, pitch).filter((run) => run.length % 5 === 0 && !KEYBOARD_RUN.test(wordOf(run))).flatMap((run) => chunksOf(run, 5));
  const panes = [...Map.groupBy(rows, ([cell]) => cell.pane).values()];
  const columns = panes.flatMap((own) => runsOf(own.sort(([a], [b]) => a.x - b.x), ([a], [b]) => b.x - a.x <= pitch * 0.3));
  const kinship = ([a], [b]) => (b.kinship ??= depthOf(commonAncestor([a.element, b.element])));
  const near = ([a], [b]) => b.y - a.y - (a.height + b.height) / 2 <= pitch * 0.8 && isQuoted(a.element) === isQuoted(b.element);
  return columns.flatMap((column) => {
    const pairs = column.sort(([a], [b]) => a.y - b.y).slice(1).map((row, i) => [column[i], row]);
    // Where all rows are equally related, the markup says nothing, and a board starts with its first word again.
    const telling = seam && (pairs.some((pair) => kinship(...pair) > seam) || column.every((row) => wordOf(row) === wordOf(column[0])));
    const startsAgain = (above, row) => seam && wordOf(row).trim() && (!wordOf(above).trim() || wordOf(row) === wordOf(column[0]));
    const pieces = runsOf(column, (above, row) => near(above, row) && !(telling ? kinship(above, row) <= seam : startsAgain(above, row)));
    return seam && !telling ? pieces.flatMap(splitAtSeams) : pieces;
  });
}

// An input row that is pinned below the empty rows stands for the first of them.
function withInputInPlace(rows) {
  const firstEmpty = rows.findIndex((row) => !wordOf(row).trim());
  const below = rows.at(-1)[0].pinned && firstEmpty >= 0 && firstEmpty < rows.length - 1;
  return below ? rows.with(firstEmpty, rows.at(-1)).slice(0, -1) : rows;
}

// The boards in reading order: the stack where the letters appeared, and those that begin as it does.
function boardsBy(geometry, wanted) {
  const { pitch } = geometry;
  const stacks = stacksOf(cellsOf(pitch), geometry).map(withInputInPlace);
  const away = (rows) => {
    const [first, last] = [rows[0][0], rows.at(-1)[4]];
    const [x, y] = [geometry.x - scrollX, geometry.y - scrollY];
    return 3 * Math.max(first.x - x, 0, x - last.x) + Math.max(first.y - y, 0, y - last.y) - pitch * rows.length;
  };
  const ranked = byCloseness(stacks.toSorted((a, b) => away(a) - away(b)), (rows) => rows[0][0].element).flat();
  const [own] = ranked;
  const blank = (rows) => !wordOf(rows[0]).trim();
  const alike = (rows) => (blank(rows) || blank(own) ? rows.length === own.length : wordOf(rows[0]) === wordOf(own[0]));
  const belongs = (rows) => alike(rows) && !overlayOver(rows[0][0], own[0][0]) && isQuoted(rows[0][0].element) <= isQuoted(own[0][0].element);
  // A sample may have come since the page was asked. Boards that took letters are never left out for it.
  const most = wanted ? Math.max(wanted.boards, geometry.boards) : Infinity;
  const boards = ranked.filter((rows) => rows === own || belongs(rows)).slice(0, most);
  const corners = boards.flatMap((rows) => [rows[0][0].element, rows.at(-1)[4].element]);
  // On a very large page only the surroundings of the boards are searched again.
  const large = corners.length && document.getElementsByTagName("*").length > LARGE_PAGE * 4;
  memory.askedRoot = large ? parentOf(commonAncestor(corners)) : null;
  return inReadingOrder(boards);
}
