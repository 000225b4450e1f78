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

// For each board its rows of tiles; none for a board that is hidden. Null if the layout is not on this page.
function tilesOf(layout, count) {
  const boards = Array.from({ length: count }, (_, index) => {
    if (!layout.board) return rowsOf(document, layout);
    const board = findShown(layout.board.replaceAll("{board}", index + 1));
    return board ? rowsOf(board, layout) : [];
  }).map((rows) => (rows.some((tiles) => isShown(tiles[0])) ? rows : []));
  return boards.some((rows) => rows.length) ? boards : null;
}

function readLayout(layouts, count) {
  for (const [name, layout] of Object.entries(layouts)) {
    const boards = tilesOf(layout, count);
    if (!boards) continue;
    const tiles = remember(boards.flat(2));
    const read = new Map(tiles.map((tile) => [tile, readTile(tile, layout)]));
    return {
      layout: name,
      boards: boards.map((rows) => rows.map((row) => row.map((tile) => read.get(tile)).join(""))),
      miscoloured: tiles.some((tile) => looksOtherwise(tile, read.get(tile)[1])),
      busy: Boolean(findShown(layout.busy)),
      moving: Boolean(findShown(layout.popping)),
      finished: Boolean(findShown(layout.finished)),
      message: (layout.refusal ? findEverywhere(layout.refusal) : []).filter(isShown).map((note) => note.textContent).join(" ").slice(0, 200),
    };
  }
  remember([]);
  return null;
}
