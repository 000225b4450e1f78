// The rules of the game, written apart from the solver's so that each checks the other.

import { puzzleHere } from "./address.js";
import { options, report } from "./util.js";

export function colour(guess, answer) {
  const pool = [...answer];
  const colours = [...guess].map((letter, i) => (letter === pool[i] ? ((pool[i] = null), "g") : "b"));
  [...guess].forEach((letter, i) => {
    const at = colours[i] === "g" ? -1 : pool.indexOf(letter);
    if (at >= 0) [colours[i], pool[at]] = ["y", null];
  });
  return colours.join("");
}

export const ordinal = (i) => ["1st", "2nd", "3rd", "4th", "5th"][i];

// Why hard mode refuses a word, or null. A green that has moved is named first, and then a letter that the word has too
// few of, with the most copies that any guess has revealed.
export function hardModeFault(word, guesses, answer) {
  const moved = [...answer].findIndex((letter, i) => word[i] !== letter && guesses.some((guess) => guess[i] === letter));
  if (moved >= 0) return `${ordinal(moved)} letter must be ${answer[moved].toUpperCase()}`;
  for (const letter of guesses.join("")) {
    const copies = (text) => text.split(letter).length - 1;
    const revealed = Math.min(copies(answer), Math.max(...guesses.map(copies)));
    if (copies(word) >= revealed) continue;
    const name = letter.toUpperCase();
    return `Guess must contain ${revealed === 1 ? name : `${["two", "three", "four"][revealed - 2]} ${name}s`}`;
  }
  return null;
}

export class Game {
  static async load(name, mode, skin, route = {}) {
    return new Game(name, mode, skin, await puzzleHere(name, mode, route));
  }

  constructor(name, mode, skin, puzzle) {
    Object.assign(this, { name, mode, wantsHard: false }, puzzle, { words: new Set(puzzle.words.split(" ")) });
    // Only the day's own puzzle goes by its number. Given answers stand in for the day that their address names.
    const dayTitle = skin.title(this) + (this.number === null ? "" : ` ${skin.numberSign}${this.number}`);
    this.title = this.isExtra ? `Extra ${puzzle.title}` : this.isStandIn ? `Stand-in for ${dayTitle}` : dayTitle;
    document.title = `${this.title} · autordle practice`;
    this.take(localStorage.getItem(this.slot));
  }

  // `starred` says that every guess was made in hard mode.
  take(saved) {
    Object.assign(this, { saved }, JSON.parse(saved) ?? { guesses: this.prefilled, draft: "" });
  }

  // `listing` is what the home page needs to list the game.
  save() {
    const listing = { address: this.address, title: this.title, played: Date.now(), result: this.over ? (this.won ? "Won" : "Lost") : null };
    this.saved = JSON.stringify({ guesses: this.guesses, draft: this.draft, starred: this.starred, listing });
    localStorage.setItem(this.slot, this.saved);
  }

  // Take over what another tab has saved since, and say whether there was any.
  catchUp() {
    const saved = localStorage.getItem(this.slot);
    if (!saved || saved === this.saved) return false;
    this.take(saved);
    return true;
  }

  // The row on which a board was solved, or -1. In Sequence a board that never opened is not solved, and with
  // ?early=ignored a board misses an answer that was guessed before it opened.
  solvedRow(board) {
    if (!this.sequence || board === 0) return this.guesses.indexOf(this.answers[board]);
    const opened = this.solvedRow(board - 1);
    return opened < 0 ? -1 : this.guesses.indexOf(this.answers[board], options.get("early") === "ignored" ? opened + 1 : 0);
  }

  isLocked(board) {
    return this.sequence && board > 0 && this.solvedRow(board - 1) < 0;
  }

  // In Sequence, the board that is being played.
  get openBoard() {
    return this.answers.findLastIndex((_, board) => !this.isLocked(board));
  }

  // The setting is shared by all tabs, but it does not bind a game that was begun without it.
  get hard() {
    return this.wantsHard && (this.over || this.starred !== false);
  }

  get won() {
    return this.answers.every((_, board) => this.solvedRow(board) >= 0);
  }

  get over() {
    return this.won || this.guesses.length >= this.limit;
  }

  type(key) {
    if (key === "backspace") this.draft = this.draft.slice(0, -1);
    else if (this.draft.length < 5) this.draft += key;
    this.save();
  }

  // Play the draft, or return the reason for refusing it.
  submit() {
    const refusal = this.refusalOf(this.draft);
    if (refusal) {
      report(`refused ${this.draft}`);
      return refusal;
    }
    report(`guess ${this.guesses.length + 1} ${this.draft} ${this.answers.map((a) => colour(this.draft, a))}`);
    this.starred = this.hard;
    [this.guesses, this.draft] = [[...this.guesses, this.draft], ""];
    this.save();
    return null;
  }

  refusalOf(word) {
    if (word.length < 5) return "Not enough letters";
    if (!this.words.has(word)) return "Not in word list";
    return this.hard ? hardModeFault(word, this.guesses, this.answers[0]) : null;
  }
}
