// Boards and keyboard. A skin adds one site's markup; looks never depend on that markup.

import { patch } from "./keys.js";
import { forgetRefusal, homeLink, openDialogs } from "./overlays.js";
import { colour } from "./rules.js";
import { animate, make, options, set, sleep } from "./util.js";

const KEY_ROWS = ["q w e r t y u i o p", "a s d f g h j k l", "enter z x c v b n m backspace"];
const MARGIN = 6;
const range = (count) => [...Array(count).keys()];

// `state` is g, y, b, typed, invalid, blank (in the active row), future, or done (on a solved board).
function paint(cell, state) {
  const coloured = state.length === 1;
  cell.style.background = cell.style.borderColor = coloured ? `var(--${state})` : "";
  cell.style.color = coloured ? "white" : state === "invalid" ? "crimson" : "";
  cell.style.opacity = state === "done" ? 0.35 : "";
}

// A row of example tiles for a tutorial, in the same markup as real ones.
export function example(skin, word, colours) {
  const tiles = [...word].map((letter, place) => {
    const cell = make("div");
    paint(cell, colours[place]);
    skin.tile(cell, { letter, state: colours[place], place, motion: "idle" });
    return cell;
  });
  return make("div", { class: "line example" }, ...tiles);
}

export class View {
  constructor(game, skin) {
    Object.assign(this, { game, skin, deaf: 0, turning: new Map(), drawn: new Map() });
    game.catchUp();
    this.delayOf = (place, stagger) => stagger * place;
    this.boards = game.answers.map(() => {
      const rows = range(game.limit).map(() => {
        const cells = range(5).map(() => make("div"));
        return { cells, element: make("div", {}, ...cells.map((cell) => (skin.wrapsTiles ? make("div", {}, cell) : cell))) };
      });
      return { rows, element: make("div", {}, ...rows.map((row) => row.element)) };
    });
    this.keys = new Map();
    this.pad = make("div", { class: "pad" }, ...KEY_ROWS.map((row) => make("div", {}, ...row.split(" ").map((key) => this.makeKey(key)))));
    this.bar = make("header", { class: "bar" }, make("h1", {}, game.title), make("small", {}, "autordle practice page"), homeLink({}));
    this.grids = make("div", { class: `grids n${game.answers.length}` }, ...this.boards.map((board) => board.element));
    this.element = make("div", { class: "frame", style: `--rows: ${game.limit}` }, this.bar, this.grids, this.pad);
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("pointerdown", () => (this.tabbed = false));
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.catchUp());
    new ResizeObserver(() => this.onResize()).observe(this.grids);
    this.draw();
  }

  makeKey(key) {
    const element = make("button", { onclick: ({ detail }) => (detail && element.blur(), this.press(key)) }, key === "backspace" ? "⌫" : key);
    this.keys.set(key, element);
    return element;
  }

  // With ?keys=screen only the on-screen keys work.
  onKey(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || options.get("keys") === "screen") return;
    if (openDialogs.size) return;
    if (key === "tab") this.tabbed = true;
    if (!this.keys.has(key) || this.game.over) return;
    // Enter belongs to a button or link that was reached with Tab, until typing goes on. A button that was clicked has
    // the focus too, once its dialog has closed, but there Enter plays the typed word.
    if (this.element.contains(event.target) && event.target.matches("a, button")) {
      if (key === "enter" && (this.tabbed || !this.game.draft)) return;
      event.preventDefault();
      event.target.blur();
    }
    this.tabbed = false;
    this.press(key);
  }

  // Show what was played in another tab.
  catchUp() {
    if (!this.game.catchUp()) return;
    this.draw();
    this.finishIfOver();
  }

  finishIfOver() {
    if (this.game.over && this.pad.isConnected) this.skin.finish(this);
  }

  press(key) {
    this.catchUp();
    if (this.deaf || openDialogs.size || this.game.over) return;
    forgetRefusal();
    if (key === "enter") return this.enter();
    const typed = this.game.draft.length;
    this.game.type(key);
    if (this.skin.pop && this.game.draft.length > typed) this.pop(`${this.game.guesses.length},${typed}`);
    this.drawRow(this.game.guesses.length);
    this.followTyping();
  }

  async pop(tile) {
    this.turning.set(tile, "pop");
    await sleep(this.skin.pop);
    if (this.turning.get(tile) === "pop") this.turning.delete(tile);
    this.drawRow(parseInt(tile));
  }

  async enter() {
    const refusal = this.game.submit();
    if (refusal) this.skin.refuse(this, refusal);
    else await this.reveal([this.game.guesses.length - 1], this.skin.stagger);
    this.draw();
  }

  // Drop every key for as long as `work` takes.
  async deafen(work) {
    this.deaf += 1;
    await work;
    this.deaf -= 1;
  }

  // Turn the tiles of some rows over one after another. With no stagger they all change at once.
  async reveal(rows, stagger, rowDelay = 0) {
    const turn = async (row, place) => {
      const step = (motion) => (this.turning.set(`${row},${place}`, motion), this.drawRow(row));
      this.turning.set(`${row},${place}`, "waiting");
      await sleep(rowDelay * (row + 1) + this.delayOf(place, stagger));
      for (const motion of ["flip-in", "flip-out"]) {
        step(motion);
        await Promise.all(this.boards.map((board) => animate(board.rows[row].cells[place], motion, 300)));
      }
      step("idle");
    };
    if (stagger) {
      const turns = rows.flatMap((row) => range(5).map((place) => turn(row, place)));
      this.draw();
      await this.deafen(Promise.all(turns));
      this.draw();
    }
    this.finishIfOver();
  }

  tileAt(board, row, place) {
    const { game } = this;
    const solved = game.solvedRow(board);
    const motion = this.turning.get(`${row},${place}`) ?? "idle";
    const tile = (letter, state) => ({ letter, state, place, motion, row, game });
    if (game.isLocked(board)) return tile("", "future");
    if (solved >= 0 && row > solved) return tile("", "done");
    if (row < game.guesses.length) {
      const hidden = motion === "waiting" || motion === "flip-in";
      return tile(game.guesses[row][place], hidden ? "typed" : colour(game.guesses[row], game.answers[board])[place]);
    }
    if (row > game.guesses.length || game.over) return tile("", "future");
    const invalid = this.skin.marksInvalid && game.draft.length === 5 && !game.words.has(game.draft);
    return place < game.draft.length ? tile(game.draft[place], invalid ? "invalid" : "typed") : tile("", "blank");
  }

  // One row of every board. Touching only what has changed keeps eight boards quick to type on.
  drawRow(row) {
    this.boards.forEach(({ rows }, board) => {
      const { element, cells } = rows[row];
      const tiles = range(5).map((place) => this.tileAt(board, row, place));
      const faces = tiles.map(({ letter, state, motion }) => `${letter} ${state} ${motion}`);
      const before = this.drawn.get(element) ?? [];
      if (`${faces}` === `${before}`) return;
      this.drawn.set(element, faces);
      const active = row === this.game.guesses.length && !["future", "done"].includes(tiles[0].state);
      this.skin.row(element, { row, tiles, active, word: tiles.map((tile) => tile.letter).join("").toUpperCase() });
      element.classList.toggle("now", active);
      tiles.forEach((tile, place) => {
        if (faces[place] === before[place]) return;
        paint(cells[place], tile.state);
        this.skin.tile(cells[place], tile);
      });
    });
  }

  draw() {
    const { game } = this;
    range(game.limit).forEach((row) => this.drawRow(row));
    this.boards.forEach(({ element }, board) => {
      this.skin.board(element, board);
      // With ?boards=one, Sequence shows only the open board.
      if (game.sequence) set(element, { hidden: options.get("boards") === "one" && !game.over && board !== game.openBoard });
    });
    this.drawKeys();
    this.followTyping();
  }

  // A window that only grows taller hides nothing, so the boards stay where the player has scrolled them.
  onResize() {
    const [{ offsetWidth: width, offsetHeight: height }, before] = [this.grids, this.size];
    this.drawKeys();
    if (width !== before?.width || height < before.height) this.followTyping();
    this.size = { width, height };
  }

  // Scroll the row being typed into view on the nearest board that takes it, with as much of that board as fits.
  // Nothing moves while that row shows on any board, so a player can scroll to the boards that they are working on.
  followTyping() {
    const { game, grids } = this;
    if (game.over) return;
    const area = grids.getBoundingClientRect();
    const playing = this.boards.filter((_, board) => !game.isLocked(board) && game.solvedRow(board) < 0);
    const places = playing.map(({ element, rows }) => {
      const row = rows[game.guesses.length].element.getBoundingClientRect();
      return { element, row, hiddenBy: Math.max(0, area.top - row.top, row.bottom - area.bottom) };
    });
    const [{ element, row, hiddenBy }] = places.sort((one, other) => one.hiddenBy - other.hiddenBy);
    // Sequence's next board is brought into view whole when it opens.
    if (hiddenBy >= 1 || (game.sequence && element !== this.followed)) {
      grids.scrollTop += Math.max(element.getBoundingClientRect().top - area.top - MARGIN, row.bottom - area.bottom + MARGIN);
    }
    if (grids.isConnected) this.followed = element;
  }

  // In Sequence the keys follow the open board alone.
  drawKeys() {
    const { game } = this;
    const boards = game.sequence ? [game.openBoard] : range(this.boards.length);
    const tiles = boards.map((board) => game.guesses.flatMap((_, row) => range(5).map((place) => this.tileAt(board, row, place))));
    const across = this.boards.filter(({ element }) => element.offsetTop === this.boards[0].element.offsetTop).length;
    const bestOf = (shown, key) => [..."gyb"].find((best) => shown.some(({ letter, state }) => letter === key && state === best));
    for (const [key, element] of this.keys) {
      const best = bestOf(tiles.flat(), key);
      paint(element, best ?? "blank");
      // A letter that a solved board never showed is not in its word.
      if (best && boards.length > 1) patch(element, tiles.map((shown) => bestOf(shown, key) ?? "b"), across);
      this.skin.key(element, key, best);
    }
  }
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
