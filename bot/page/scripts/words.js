// What a control's label means, by the phrases of configs/dialog_words.yaml. That file explains their form.

// Among phrases of one length, and among the labels of one control, the earlier kind decides.
const KINDS = ["never", "agree", "refuse", "cancel", "proceed", "close", "menu"];
// These kinds hold for a label even if its other clauses are unknown: "No thanks, I like losing".
const DECISIVE_KINDS = KINDS.slice(0, 4);
const PRICE = /\p{Sc}\s?\d|\d\s?\p{Sc}/u;
const CROSS = /^[×✕✖✗⨯❌]\ufe0f?$/;
const LONGEST_LABEL = 120;

const folded = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
const wordsIn = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

// Phrases are matched against words that are each followed by one space.
const spaced = (words) => words.map((word) => `${word} `).join("");

function compiledPhrase(phrase) {
  const parts = folded(phrase).match(/\.\.\.|[\p{L}\p{N}*]+/gu) ?? [];
  const source = parts.map((part) => (part === "..." ? "(?:\\S+ )*" : `${part.replaceAll("*", "\\S*")} `)).join("");
  return { source, whole: new RegExp(`^${source}$`), length: parts.filter((part) => part !== "...").length };
}

const compiledLists = {};
const phrasesOf = (list) => (compiledLists[list] ??= settings.words[list].map(compiledPhrase));
const isListed = (word, list) => phrasesOf(list).some(({ whole }) => whole.test(`${word} `));

// Whether any phrase of a list stands anywhere in a text.
function mentions(text, list) {
  const words = ` ${spaced(wordsIn(text.slice(0, 5000)))}`;
  return phrasesOf(list).some(({ source }) => new RegExp(` ${source}`).test(words));
}

function clausesOf(label) {
  const marked = label.split(/[.;:!?()|/&+–—…]| - /).flatMap((part) => [...wordsIn(part), "|"]);
  const text = spaced(marked.map((word) => (isListed(word, "conjunctions") ? "|" : word)));
  return text.split("| ").filter((clause) => /\p{L}/u.test(clause));
}

function kindOfClause(clause) {
  const longest = KINDS.map((kind) => Math.max(0, ...phrasesOf(kind).filter(({ whole }) => whole.test(clause)).map(({ length }) => length)));
  return longest.some(Boolean) ? KINDS[longest.indexOf(Math.max(...longest))] : undefined;
}

const kindsByLabel = new Map();

// One of KINDS, or undefined for a label that the lists do not explain.
function kindOfLabel(label) {
  if (label.length > LONGEST_LABEL || PRICE.test(label)) return "never";
  if (CROSS.test(label)) return "close";
  if (!kindsByLabel.has(label)) {
    const kinds = clausesOf(label).map(kindOfClause);
    kindsByLabel.set(label, (kinds.includes(undefined) ? DECISIVE_KINDS : KINDS).find((kind) => kinds.includes(kind)));
  }
  return kindsByLabel.get(label);
}

function kindOf(control) {
  const kinds = nameOf(control).map(kindOfLabel);
  const kind = KINDS.find((one) => kinds.includes(one));
  // A person goes by the words that show, so a hidden "Close" does not explain a button that says "Replace".
  const text = control.innerText?.trim() ?? "";
  return kind === "close" && /\p{L}{2}/u.test(text) && !kindOfLabel(text) ? undefined : kind;
}

// Whether a label is made only of words that start a game or name one of its modes. With `mayDeal`, words that
// ask for a new game count too.
function startsAGame(label, mayDeal) {
  const words = wordsIn(label).filter((word) => !isListed(word, "filler"));
  const starts = (word) => isListed(word, "start") || Object.hasOwn(settings.mode_words, word) || (mayDeal && isListed(word, "deal"));
  return words.length > 0 && words.every(starts);
}

// The modes that a text names. "Daily Chill" names only Chill.
function modesNamedIn(text) {
  const modes = wordsIn(text).filter((word) => Object.hasOwn(settings.mode_words, word)).map((word) => settings.mode_words[word]);
  const special = modes.filter((mode) => mode !== "daily");
  return special.length ? special : modes;
}

// Whether a label on an official site names another of its publisher's games.
const namesAnotherGame = (label) => settings.official && wordsIn(label).some((word) => /.rdle$/.test(word) && word !== settings.game);
