// Reading the boards of a known layout.

// A tile is two characters: its letter, then g, y or b, t if only typed, or p if the layout cannot say.
function readTile(tile, layout) {
  const text = (layout.letter_attribute ? tile.getAttribute(layout.letter_attribute) : tile.textContent) ?? "";
  const letter = text.trim().toLowerCase();
  if (!/^[a-z]$/.test(letter)) return "  ";
  const states = { g: layout.green, y: layout.yellow, b: layout.black, t: layout.typed };
  return letter + (Object.keys(states).find((state) => matches(tile, states[state])) ?? "p");
}

// A selector that has gone stale would make a coloured tile pass for black or typed.
function looksOtherwise(tile, state) {
  if (!"btp".includes(state)) return false;
  const colour = colourOf(tile);
  return isLit(colour) || (state !== "t" && isVivid(colour));
}

function rowsOf(board, layout) {
  const rows = findAll(layout.row, board).map((row) => findAll(layout.tile, row));
  return rows.filter((tiles) => tiles.length === 5);
}

// All that is showing and has the markup of one board. With no selector for boards, rows that share a holder are one.
function copiesOf(layout, number) {
  const shown = (copies) => copies.filter((rows) => rows.some((tiles) => isShown(tiles[0])));
  if (layout.board) return shown(findEverywhere(layout.board.replaceAll("{board}", number)).filter(isShown).map((board) => rowsOf(board, layout)));
  const rows = rowsOf(document, layout);
  const holderOf = (row) => [...ancestorsOf(row[0])].find((at) => rows.some((other) => other !== row && isWithin(other[0], at)));
  return shown([...Map.groupBy(rows, holderOf).values()]);
}

// The copy that is the game's own. An article's sample is none, unless letters have landed in it.
function ownAmong(copies) {
  const inPlay = (tile) => !isQuoted(tile) || memory.landed?.some((chain) => chain.some(isQuoted));
  const possible = copies.filter(([[tile]]) => !isNoBoard(tile) && inPlay(tile));
  return byCloseness(possible, ([[tile]]) => tile)[0][0] ?? [];
}

function readLayout(layouts, count) {
  let doubtful = false;
  for (const [name, layout] of Object.entries(layouts)) {
    const copies = Array.from({ length: count }, (_, index) => copiesOf(layout, index + 1));
    const boards = copies.map(ownAmong);
    doubtful ||= copies.some((all) => all.length);
    if (!boards.some((rows) => rows.length)) continue;
    const finished = Boolean(findShown(layout.finished));
    // A sample may be there before the game is, and has no keyboard.
    const alone = layout.keys && !finished && !findShown(layout.keys.enter);
    const tiles = remember(boards.flat(2));
    const read = new Map(tiles.map((tile) => [tile, readTile(tile, layout)]));
    return {
      layout: name,
      boards: boards.map((rows) => rows.map((row) => row.map((tile) => read.get(tile)).join(""))),
      miscoloured: tiles.some((tile) => looksOtherwise(tile, read.get(tile)[1])),
      busy: Boolean(findShown(layout.busy)),
      moving: Boolean(findShown(layout.popping)),
      finished,
      doubtful: Boolean(alone) || copies.some((all) => all.length > 1),
      message: messageIn(() => (layout.refusal ? findEverywhere(layout.refusal) : [])),
    };
  }
  remember([]);
  return { doubtful };
}
