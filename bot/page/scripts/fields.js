// Text fields: which are the game's own, and which must never get its letters.

const NOT_FOR_GUESSES = /search|e-?mail|name\b|newsletter|subscri|sign ?(in|up)|log ?in|password|phone|comment|message|chat|code\b|secret|custom/i;
const FOR_GUESSES = /guess|word|letters|answer|attempt/i;
const SUBMITS = /^(submit|guess|enter|check|try|go|ok|↵|⏎)( (a |my |your )?(guess|word|answer))?\W*$|^(make|enter) (a )?guess/;

function fieldsShowing() {
  const fields = findEverywhere("html").flatMap((page) => everything(page, 20000)).filter((element) => element.matches("input, textarea"));
  return fields.filter((field) => !field.disabled && !field.readOnly && /^text/.test(field.type) && isShown(field));
}

function wordsAbout(field) {
  const labels = [...(field.labels ?? [])].map((label) => label.textContent);
  return [field.name, field.id, field.placeholder, field.ariaLabel, field.title, field.className, ...labels].join(" ");
}

function isForSomethingElse(field) {
  const beside = field.form?.querySelector("input[type=password], input[type=email]");
  return Boolean(beside || field.closest("[role=search], search") || field.type === "search" || NOT_FOR_GUESSES.test(wordsAbout(field)));
}

// The one field that takes whole guesses. It must say so, by its length or its label, or stand alone beside the boards.
function guessBox() {
  if (memory.box?.isConnected) return memory.box;
  const fields = fieldsShowing().filter((field) => field.maxLength !== 1 && !isForSomethingElse(field) && !overlayAround(field, memory.cells?.[0]));
  const saysSo = (field) => field.maxLength === 5 || /\{5/.test(field.pattern ?? "") || FOR_GUESSES.test(wordsAbout(field));
  return (memory.box = fields.find(saysSo) ?? (fields.length === 1 && memory.cells?.length ? fields[0] : null));
}

// The button that sends a guess, for a game that has no Enter on its keyboard.
function submitButtons() {
  const buttons = findEverywhere("button, input[type=submit], input[type=button], [role=button]");
  const own = (button) => (memory.box?.form ? button.form === memory.box.form : !button.form || memory.cells?.some((cell) => button.form.contains(cell)));
  return buttons.filter((button) => own(button) && !overlayAround(button, memory.cells?.[0]) && nameOf(button).some((name) => SUBMITS.test(name)));
}

// Where each tile is a field, the next key belongs in the first empty one, or for Backspace and Enter in the one before.
function focusTile(letter) {
  const tiles = document.querySelector("input[maxlength='1']") ? fieldsShowing().filter((field) => field.maxLength === 1) : [];
  if (tiles.length < 5 || tiles.length % 5) return false;
  const empty = tiles.findIndex((tile) => !tile.value);
  const next = empty < 0 ? tiles.length : empty;
  const active = tiles.indexOf(document.activeElement);
  // After a full row, only the page knows whether it was played.
  const tile = next % 5 === 0 && active >= 0 && Math.abs(active - next) <= 1 ? tiles[active] : tiles[letter ? next : next - 1];
  (tile ?? tiles[letter ? tiles.length - 1 : 0]).focus();
  return true;
}
