// The boards on which a game is entered: a field for each word, and tiles that a tap or a key colours.

import { $, make, say } from "./common.js";

const SOLVED = "ggggg";
const NAMES = { g: "green", y: "yellow", b: "grey", "?": "not read" };
const NEXT = { b: "y", y: "g", g: "b", "?": "b" };
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const PLAIN_TEXT = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: false };

const isWord = (text) => /^[a-z]{5}$/.test(text);

export class Boards {
  /** `onChange` is called after each edit of `rows`, which are a draft's. */
  constructor(rules, onChange) {
    Object.assign(this, { rules, onChange, rows: [], stops: new Map() });
    $("adding").addEventListener("submit", (event) => {
      event.preventDefault();
      this.addWords();
    });
    $("tiles").addEventListener("keydown", (event) => this.onKey(event));
  }

  show(rows) {
    this.rows = rows;
    this.drawWords();
    this.drawTiles();
  }

  /** The number of rows that a board shows, and whether the last of them solves it. */
  extentOf(board) {
    const solving = this.rows.findIndex((row) => row.colours[board] === SOLVED);
    if (solving < 0) return { count: this.rows.length, isSolved: false };
    // A site may not count a word that was played before its Sequence board opened, so it is played again.
    const again = this.rules.sequence ? this.rows.findLastIndex((row) => row.word === this.rows[solving].word) : -1;
    return { count: Math.max(solving, again) + 1, isSolved: true };
  }

  /** The extents of the boards that can be seen. In Sequence, those end with the first that is not solved. */
  get extents() {
    const all = Array.from({ length: this.rules.boards }, (_, board) => this.extentOf(board));
    const open = all.findIndex((extent) => !extent.isSolved);
    return this.rules.sequence && open >= 0 ? all.slice(0, open + 1) : all;
  }

  get isOver() {
    return this.rows.length >= this.rules.limit || this.extents.every((extent) => extent.isSolved);
  }

  /** The rows as the server takes them. A board that does not show a row has no colours in it. */
  get typed() {
    const { extents } = this;
    const shown = (row, at) => row.colours.map((colours, board) => (at < extents[board]?.count ? colours : ""));
    return this.rows.map((row, at) => [row.word, shown(row, at)]);
  }

  /** Returns a sentence about the first row that the person has still to settle, if there is one. */
  get unsettled() {
    for (const [at, [word, colours]] of this.typed.entries()) {
      if (this.rows[at].doubt) return `Row ${at + 1} is in doubt; correct it, or say that it is right.`;
      if (word.includes("?")) return `Row ${at + 1} has a letter that was not read; type its word.`;
      if (colours.some((one) => one.includes("?"))) return `Row ${at + 1} has a tile with no colour; tap it.`;
    }
    return undefined;
  }

  blankRow(word) {
    return { word, colours: Array(this.rules.boards).fill("bbbbb") };
  }

  /** Adds the words in the field for the next one. Returns false, and leaves them there, if one is not a word. */
  addWords() {
    const words = $("word").value.toLowerCase().split(/[\s,]+/).filter(Boolean);
    const wrong = words.find((word) => !isWord(word));
    $("word-messages").replaceChildren();
    if (wrong) say($("word-messages"), `“${wrong.slice(0, 20)}” is not a word of five letters; check it.`);
    if (wrong || !words.length) return !wrong;
    this.rows.push(...words.map((word) => this.blankRow(word)));
    this.stops.clear();
    $("word").value = "";
    this.changed(() => this.drawWords());
    if (this.isOver) this.focusTile(0, this.rows.length - 1, 0);
    return true;
  }

  changed(redraw = () => {}) {
    redraw();
    this.drawTiles();
    this.onChange();
  }

  drawWords() {
    $("words").replaceChildren(...this.rows.map((row, at) => this.wordItem(row, at)));
  }

  wordItem(row, at) {
    const focusWord = (place) => ($("words").children[place]?.querySelector("input") ?? $("word")).focus();
    const act = (label, ariaLabel, change, place = at) => {
      const onclick = () => {
        change();
        this.changed(() => this.drawWords());
        // Focus in a field would bring up a phone's keyboard.
        if (matchMedia("(pointer: fine)").matches) focusWord(place);
      };
      return make("button", { onclick, ariaLabel }, label);
    };
    const field = make("input", { ...PLAIN_TEXT, value: row.word, ariaLabel: `Word ${at + 1}` });
    const item = make("li", {}, field, act("×", `Delete row ${at + 1}`, () => this.rows.splice(at, 1)));
    field.oninput = () => {
      row.word = field.value.trim().toLowerCase();
      if (row.doubt && isWord(row.word)) {
        row.doubt = "";
        item.querySelector(".doubt").remove();
      }
      this.changed();
    };
    if (row.doubt) {
      const settle = act("It is right", `Row ${at + 1} is right`, () => (row.doubt = ""));
      const above = { word: "", colours: row.colours.map(() => "?????") };
      const insert = act("Add a row above", null, () => this.rows.splice(0, 0, above));
      item.append(make("div", { className: "doubt notice" }, make("p", {}, row.doubt), settle, at ? "" : insert));
    }
    return item;
  }

  drawTiles() {
    const focused = $("tiles").contains(document.activeElement) && document.activeElement.id;
    $("tiles").replaceChildren(...this.extents.map((extent, board) => this.boardOf(extent, board)));
    $("adding").hidden = this.isOver && !$("word").value;
    if (focused) $(focused)?.focus({ preventScroll: true });
  }

  boardOf({ count, isSolved }, board) {
    const { boards, limit } = this.rules;
    const lines = this.rows.slice(0, count).map((row, at) => {
      const tiles = [0, 1, 2, 3, 4].map((place) => this.tileOf(board, at, place));
      return make("div", { className: "line", id: `line-${board}-${at}` }, ...tiles);
    });
    const blanks = Array.from({ length: Math.max(0, (boards > 1 ? 1 : limit) - count) }, () => {
      return make("div", { className: "line" }, ...[0, 1, 2, 3, 4].map(() => make("i", {})));
    });
    const solve = make("button", { className: "solve", ariaLabel: `The last word solved board ${board + 1}` }, "All green");
    solve.onclick = () => {
      this.rows.at(-1).colours[board] = SOLVED;
      this.changed();
      this.focusTile(board, count - 1, 0);
    };
    const figure = make("figure", { ariaLabel: `Board ${board + 1}` }, ...lines, ...blanks);
    if (boards > 1) figure.prepend(make("h4", {}, `Board ${board + 1}`));
    if (count && !isSolved) figure.append(solve);
    // Tab stops once on each board, and the arrow keys move within it.
    const stop = figure.querySelector(`#${this.stops.get(board)}`) ?? lines.at(-1)?.firstChild;
    if (stop) stop.tabIndex = 0;
    return figure;
  }

  tileOf(board, at, place) {
    const [letter, colour] = [this.rows[at].word[place] ?? "", this.rows[at].colours[board][place]];
    const label = `Row ${at + 1}, ${letter.toUpperCase() || "no letter"}, ${NAMES[colour]}`;
    const className = `tile ${colour === "?" ? "unread" : colour}`;
    const tile = make("button", { id: `tile-${board}-${at}-${place}`, className, ariaLabel: label, tabIndex: -1 }, letter);
    tile.onclick = () => this.paint(board, at, place, NEXT[colour]);
    return tile;
  }

  paint(board, at, place, colour) {
    const { colours } = this.rows[at];
    colours[board] = colours[board].slice(0, place) + colour + colours[board].slice(place + 1);
    this.stops.set(board, `tile-${board}-${at}-${place}`);
    this.changed();
  }

  focusTile(board, at, place) {
    const tile = $(`tile-${board}-${at}-${place}`);
    if (!tile) return;
    tile.closest("figure").querySelector("[tabindex='0']").tabIndex = -1;
    tile.tabIndex = 0;
    this.stops.set(board, tile.id);
    tile.focus();
  }

  onKey(event) {
    const key = event.key.toLowerCase();
    if (!event.target.matches(".tile") || event.altKey || event.ctrlKey || event.metaKey) return;
    const [board, at, place] = event.target.id.split("-").slice(1).map(Number);
    if (event.key in MOVES) {
      event.preventDefault();
      this.focusTile(board, at + MOVES[event.key][0], place + MOVES[event.key][1]);
    } else if (["g", "y", "b"].includes(key)) {
      event.preventDefault();
      this.paint(board, at, place, key);
      // After a row's last tile comes the same row on the next board that shows it.
      const next = this.extents.findIndex((extent, other) => other > board && at < extent.count);
      this.focusTile(...(place < 4 ? [board, at, place + 1] : [next, at, 0]));
    }
  }

  /** Outlines the rows that contradict each other. The server counts from 1. */
  markMisfit({ board, rows }) {
    for (const row of rows) $(`line-${board - 1}-${row - 1}`)?.classList.add("misfit");
  }
}
