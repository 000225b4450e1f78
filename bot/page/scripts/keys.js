// Getting a key to the game, and to nothing else.
//
// A real key goes to whatever has the focus when it arrives, and a dialog or a frame can take the focus at any moment.
// So the key's events are sent straight to the game's own element, in the same step that chooses that element.

const NAMED_KEYS = { "\n": { key: "Enter", code: "Enter", keyCode: 13 }, "\b": { key: "Backspace", code: "Backspace", keyCode: 8 } };
const KEY_EVENTS = ["keydown", "keypress", "beforeinput", "keyup"];
const FIELDS = "input, textarea, [contenteditable]:not([contenteditable=false])";

const describeKey = (key) => NAMED_KEYS[key] ?? { key, code: `Key${key.toUpperCase()}`, keyCode: key.toUpperCase().charCodeAt(0) };
const gameDocument = () => memory.cells?.[0]?.ownerDocument ?? document;

function focusedIn(page) {
  let active = page.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active;
}

// Whether an element belongs to a dialog or a form that is not the game's.
function isForeign(element) {
  const game = gameElement() ?? memory.box;
  const form = element.closest("form");
  const asksForText = form?.querySelector("input:not([type=hidden], [type=button], [type=submit]), textarea");
  return Boolean(overlayAround(element, game) || (asksForText && !(game && isWithin(game, form)) && form !== memory.box?.form));
}

// A game may have a field for each tile, or an unseen one that calls up a phone's keyboard.
function isGameField(field) {
  if (!field?.matches(FIELDS) || overlayAround(field, gameElement())) return false;
  if (field.maxLength === 1 || memory.cells?.some((cell) => isWithin(field, cell))) return true;
  const { width, height, right, bottom } = field.getBoundingClientRect();
  const isUnseen = width < 6 || height < 6 || right < 0 || bottom + scrollY < 0 || Number(styleOf(field).opacity) < 0.1;
  return isUnseen && !field.form && !isForSomethingElse(field);
}

// The element that a key belongs to. With `fields` false, the game is known to have none.
function keyTarget({ key, box, fields }) {
  const page = gameDocument();
  if (box) return guessBox();
  if (fields) {
    focusTile(!NAMED_KEYS[key]);
    const field = [focusedIn(page), memory.keyField].find((one) => one?.isConnected && isGameField(one));
    if (field) return (memory.keyField = field);
  }
  // A game may listen on an element of its own, which a person would have clicked.
  const [cell] = memory.cells ?? [];
  const active = focusedIn(page);
  if (cell?.isConnected) return [...ancestorsOf(parentOf(cell))].find((at) => at.hasAttribute("tabindex")) ?? page.body;
  return active?.matches("div, main, section") && !active.matches(FIELDS) && !isForeign(active) ? active : page.body;
}

// The dialog that would keep a person's keys from the game. The bot's do not go around it.
function keyHolder() {
  const game = gameElement() ?? memory.box;
  const active = focusedIn(gameDocument());
  const dialog = active && overlayAround(active, game);
  if (!dialog || !game) return undefined;
  const isModal = [...ancestorsOf(active)].some((at) => at.matches(":modal, [aria-modal=true]") && !isWithin(game, at));
  return isModal || (active.matches(`${FIELDS}, iframe`) && dialog === cover()) ? dialog : undefined;
}

// What has the focus, in words, if that is not the game.
function focusThief() {
  const active = focusedIn(gameDocument());
  if (!active?.matches(`${FIELDS}, iframe`) || active === memory.box || active === gameElement() || isGameField(active)) return keyHolder() ? "a dialog" : null;
  const name = active.ariaLabel || active.placeholder || active.title || active.name;
  const kind = active.matches("iframe") ? "a frame" : "a text field";
  return `${kind}${name ? ` ("${name.slice(0, 40)}")` : ""}${overlayAround(active, gameElement()) ? " in a dialog" : ""}`;
}

function fire(target, type, key) {
  const about = describeKey(key);
  const keyCode = type === "keypress" && !NAMED_KEYS[key] ? key.charCodeAt(0) : about.keyCode;
  const view = target.ownerDocument.defaultView;
  const codes = { keyCode, which: keyCode, charCode: type === "keypress" ? keyCode : 0 };
  return target.dispatchEvent(new view.KeyboardEvent(type, { ...about, ...codes, view, bubbles: true, cancelable: true, composed: true }));
}

// What the browser itself does with a key in one of the game's fields. A listener may have moved the focus to another.
function edit(target, key) {
  const field = focusedIn(target.ownerDocument);
  if (field !== target && !isGameField(field)) return;
  if (key === "\b") field.ownerDocument.execCommand("delete");
  else if (key !== "\n") field.ownerDocument.execCommand("insertText", false, key);
  else if (field.form) {
    const button = [...field.form.elements].find((element) => element.type === "submit");
    if (button) button.click();
    else field.form.requestSubmit();
  }
}

function sendKey(request) {
  beforeKey(request.key === "\n");
  const target = !keyHolder() && keyTarget(request);
  if (!target) return false;
  const [{ key }, isField] = [request, target.matches(FIELDS)];
  if (isField) target.focus();
  if (fire(target, "keydown", key) && (key === "\b" || fire(target, "keypress", key)) && isField) edit(target, key);
  const now = focusedIn(target.ownerDocument);
  fire(isField && isGameField(now) ? now : target, "keyup", key);
  return true;
}

// Lets the page draw one key before it gets the next. A timer would do too, but a hidden window slows those down.
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => ((port1.onmessage = done), port2.postMessage(null)));
}

async function sendKeys({ keys, ...request }) {
  for (const [at, key] of [...keys].entries()) {
    if (at) await nextTask().then(nextTask).then(nextTask);
    if (!sendKey({ ...request, key })) return;
  }
}

// For a game that takes only real keys. Until the guard is lifted, frames cannot have the focus, and the one key that
// is on its way is stopped if it lands anywhere else. Returns whether the game has the focus.
function guardKey(request) {
  liftGuard();
  beforeKey(request.key === "\n");
  const framed = memory.frame?.isConnected;
  const target = framed ? memory.frame : !keyHolder() && keyTarget(request);
  if (!target) return false;
  const pages = [...new Set([document, target.ownerDocument])];
  // The body must really take the focus: a field that has been removed can keep it, out of the guard's hearing.
  const needsTabIndex = target === target.ownerDocument.body && !target.hasAttribute("tabindex");
  if (needsTabIndex) target.tabIndex = -1;
  const giveFocus = () => {
    target.ownerDocument.defaultView.focus();
    target.focus({ preventScroll: true });
  };
  const stop = (event) => {
    const [reached] = event.composedPath();
    const isOurs = event.type === "beforeinput" || event.key === describeKey(request.key).key;
    if (!isOurs || reached === target || reached === target.ownerDocument.body || isGameField(reached)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const frozen = [];
  const freezeFrames = () => {
    const frames = pages.flatMap((page) => everything(page, 20000)).filter((at) => at.matches("iframe") && !at.inert);
    for (const frame of frames.filter((one) => one !== target && one.contentDocument !== target.ownerDocument)) {
      frame.inert = true;
      frozen.push(frame);
    }
    if (pages.some((page) => frozen.includes(focusedIn(page)))) giveFocus();
  };
  const watcher = new MutationObserver(freezeFrames);
  const lifted = new AbortController();
  for (const page of pages) {
    watcher.observe(page, { childList: true, subtree: true });
    for (const type of KEY_EVENTS) page.defaultView.addEventListener(type, stop, { capture: true, signal: lifted.signal });
  }
  const timer = setTimeout(liftGuard, 10000); // in case the bot is killed meanwhile
  memory.liftGuard = () => {
    clearTimeout(timer);
    watcher.disconnect();
    lifted.abort();
    if (needsTabIndex) target.removeAttribute("tabindex");
    for (const frame of frozen) frame.inert = false;
  };
  freezeFrames();
  giveFocus();
  return focusedIn(target.ownerDocument) === target;
}

function liftGuard() {
  memory.liftGuard?.();
  memory.liftGuard = null;
}
