// What Help says: the aim, the mode and the colours.

import { heading } from "./overlays.js";
import { colour } from "./rules.js";
import { make } from "./util.js";
import { example } from "./view.js";

const EXAMPLE_ANSWER = "moral";
const COLOURS = "A green letter is in the right place, a yellow one belongs elsewhere in the word, and a grey one is not in it.";
const EXTRA = "This is an extra game, not the day's puzzle. Its address opens it again, and Home lists it once you have begun.";
const MODES = {
  daily: "Daily: there is a new puzzle every day.",
  practice: "Practice: play as many puzzles as you like.",
  chill: "Chill: the words are common ones, and you have more guesses.",
  extreme: "Extreme: the words are harder, and you have fewer guesses.",
  sequence: "Sequence: the boards open one at a time. Solve one to see the next, with your guesses so far on it.",
  rescue: "Rescue: the first guesses were made for you, and count towards the limit.",
  weekly: "Weekly: the words are rare ones, and there is a new puzzle every Monday.",
};

// `guesses` are shown as an example, in the tiles of the game.
export function howToPlay({ game, skin }, guesses = ["plant", "chime", "world"]) {
  const boards = game.answers.length;
  const aim =
    boards === 1
      ? `Find the five-letter word in ${game.limit} guesses. In hard mode, under Settings, every hint must be used.`
      : `Find ${boards} five-letter words in ${game.limit} guesses. Every guess goes on all ${boards} boards.`;
  const keys = boards > 1 && !game.sequence ? ["A key shows its letter's colour on each board."] : [];
  const lines = [MODES[game.mode], ...(game.isExtra ? [EXTRA] : []), COLOURS, ...keys, `If the word were ${EXAMPLE_ANSWER.toUpperCase()}:`];
  return [
    ...heading("How to play", aim),
    ...lines.map((line) => make("p", {}, line)),
    ...guesses.map((guess) => example(skin, guess, colour(guess, EXAMPLE_ANSWER))),
  ];
}
