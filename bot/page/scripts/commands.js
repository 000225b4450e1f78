// What page.py can ask of a page.

const clickedAt = (memory.clickedAt ??= new WeakMap());

// A dialog takes a moment to close, and must not be clicked again meanwhile.
const justClicked = (control) => isShown(control) && performance.now() - clickedAt.get(control) < 600;

function clickOnce(control) {
  return !justClicked(control) && click(control) && Boolean(clickedAt.set(control, performance.now()));
}

// The known overlays that are in the way, and those whose control is there to be clicked.
function overlaysShowing(overlays) {
  const [seen, offered] = [[], []];
  for (const [name, overlay] of Object.entries(overlays)) {
    const controls = findEverywhere(overlay.control).filter((control) => !control.disabled && isShown(control) && ruleMayClick(control));
    const present = findShown(overlay.present);
    if ((present && !isBuried(present) && !isMereNotice(present)) || controls.some((control) => justClicked(control) || isWithin(topmostAt(control), control))) seen.push(name);
    if (!controls.every(justClicked)) offered.push(name);
  }
  return { seen, offered };
}

const commands = {
  // Read every board, and change nothing.
  look({ overlays, layouts, boards, visual, shape, geometry, box }) {
    const game = visual ? { ...withAlert(readVisually(shape, geometry), geometry), draft: draftApart(geometry, box) } : readLayout(layouts, boards);
    const [cell] = memory.cells;
    const where = window === top ? { address: location.href, loaded_at: performance.timeOrigin } : {};
    return { ...game, ...where, saving: mayBeSaving(), covered: Boolean(cover()), inert: Boolean(cell?.closest("[inert]")), ...overlaysShowing(overlays) };
  },

  // What is in the way in a page that holds the game's frame, or null if that frame has gone.
  lookAround: ({ overlays }) => (memory.frame?.isConnected ? { covered: Boolean(cover()), inert: Boolean(memory.frame.closest("[inert]")), holdsKeys: Boolean(keyHolder()), ...overlaysShowing(overlays) } : null),
  gameFrames,
  likenessToGame,
  holdFrame: ({ frame }) => holdFrame(frame),
  focusFrame: ({ inside }) => focusFrame(inside),
  consentStep,
  canRefuse,
  obstacles,
  dismiss: ({ inFrame }) => dismiss(inFrame),
  markup: () => markup(),
  mask: ({ on }) => (mask(on), true),

  // The text that a person would see, and which of some elements are showing.
  survey({ selectors }) {
    const shareBoxes = findAll("textarea").filter(isShown).map((box) => box.value);
    const text = [document.title, ...findEverywhere("body").map((body) => body.innerText), ...shareBoxes].join("\n");
    return { text: text.slice(0, 20000), shown: selectors.map((selector) => Boolean(findShown(selector))) };
  },

  click: ({ selector }) => findEverywhere(selector).some((control) => isShown(control) && ruleMayClick(control) && clickOnce(control)),

  // Where one selector matches many keys, the key is the one that shows the letter.
  clickKey({ selector, name }) {
    beforeKey(name === "enter");
    const keys = selector ? findAll(selector) : [];
    const labelled = keys.filter((key) => key.textContent.trim().toLowerCase() === name);
    return (name.length === 1 && keys.length > 1 ? labelled : keys).some(click) || findKey(name).filter((key) => !gameElement() || !isForeign(key)).some(click) || (name === "enter" && submitButtons().some(click));
  },

  sendKeys,
  guardKey,
  liftGuard,
  focus: () => (takeFocus(), document.hasFocus()),
  overlayNumbers,

  findLetters: ({ letters }) => findLetters(letters),
  sights: () => ({ ...sights(), focus_thief: focusThief() }),
  drawPanel,
  removePanel,
  measureBoards,

  startGame,

  // Whether a switch is on, or null while it is not on the page.
  isChecked({ selector, checked }) {
    const control = findShown(selector);
    return control ? matches(control, checked) : null;
  },

  // Reads only the page's settings, never its saved game.
  storedHardMode({ prefix }) {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
      return names.some((name) => /"hardMode":\s*true/.test(localStorage.getItem(name)));
    } catch {
      return false;
    }
  },
};

return (command, request) => {
  if (!document.body) return {};
  // A frame that has reloaded leaves its old tiles attached to a dead document.
  if (memory.cells?.[0] && !memory.cells[0].ownerDocument.defaultView) [memory.cells, memory.boards, memory.gameRoot] = [[], null, null];
  try {
    const value = commands[command](request);
    return command === "sendKeys" ? value.then(() => ({})) : { value };
  } catch (error) {
    if (error.badSelector) return error;
    throw error;
  }
};
