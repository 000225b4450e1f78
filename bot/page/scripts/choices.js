// Choosing what to click on a screen that no rule of the site describes: a way to decline, or the way into the game.

const WAYS_TO_DECLINE = ["refuse", "cancel", "close"];
const BUTTONS = "button, a, [role=button], input[type=button], input[type=submit]";
const MOST_CLICKS = 3;
const MOST_START_SCREENS = 3;

const shownElements = () => findEverywhere("html").flatMap((page) => everything(page, 20000)).filter(isShown);
const overlaps = (one, other) => isWithin(one, other) || isWithin(other, one);

function leavesTheSite(control) {
  const link = control.closest("a[href]");
  return Boolean(link) && !link.href.startsWith("javascript:") && (link.origin !== location.origin || link.target === "_blank");
}

// Whether a person would take an element for one of the answers to a dialog. A link to more reading is none, and a box
// is one only if it comes ticked, since going on would then agree to it.
function isAnAnswer(element) {
  if (element.matches("input[type=checkbox]:checked, input[type=radio], [aria-checked=true]")) return true;
  if (element.closest("label, input[type=checkbox]") || (!element.matches(BUTTONS) && element.querySelector(BUTTONS))) return false;
  if (!element.matches(`${BUTTONS}, [onclick]`) && styleOf(element).cursor !== "pointer") {
    return !element.childElementCount && ["refuse", "cancel"].includes(kindOfLabel(element.textContent.trim()));
  }
  const link = element.closest("a[href]");
  return !(link && isLinkAway(link) && (kindOf(link) ?? (leavesTheSite(link) && "menu")) === "menu");
}

function answersIn(box) {
  const answers = new Set(everything(box, 2000).filter((element) => isShown(element) && isAnAnswer(element)));
  return [...answers].filter((answer) => ![...ancestorsOf(parentOf(answer))].some((around) => answers.has(around)));
}

const answersBeside = (control, box) => answersIn(box).filter((answer) => !overlaps(answer, control));

// The largest element around a control that holds no other answer. Its text says what the control is for.
function cardOf(control) {
  let card = control;
  while (card.localName !== "body" && parentOf(card) && !answersBeside(control, parentOf(card)).length) card = parentOf(card);
  return card;
}

// Whether going on by a control could mean buying, consenting, sending a form or following an advertisement.
function isRiskyToGoOn(control, box) {
  if (control.closest("form")?.querySelector("input:not([type=hidden], [type=checkbox], [type=radio])")) return true;
  const marks = [...ancestorsOf(control)].flatMap((at) => [at.ariaLabel, at.id, at.getAttribute("class")]).join(" ").replaceAll("_", " ");
  if (ADVERTISEMENT.test(`${marks} ${(box ?? [...ancestorsOf(control)][2])?.innerText ?? ""}`)) return true;
  const prose = box ? proseOf(box) : "";
  return PRICE.test(prose) || mentions(prose, "consent_text") || mentions(prose, "selling_text");
}

// The modes that a control leads to, by its label, its address and its card. In the card's prose only a word with a
// capital is a name, so that "a free game" names none.
function modesOf(control) {
  const names = cardOf(control).innerText?.match(/\p{Lu}\p{L}*/gu) ?? [];
  return modesNamedIn([...nameOf(control), ...names, control.closest("a")?.getAttribute("href")].join(" "));
}

function saysItStartsAGame(control, mayDeal) {
  return [undefined, "proceed"].includes(kindOf(control)) && nameOf(control).some((label) => startsAGame(label, mayDeal));
}

const leadsElsewhere = (control) => nameOf(control).some(namesAnotherGame) || modesOf(control).some((mode) => mode !== settings.mode);

// In a dialog about consent, what looks like declining may agree: "Continue without subscribing" accepts the tracking,
// and so may closing the dialog, where a button that the bot cannot read would lead to a refusal.
function mayConsent(control, kind, box) {
  if (kind === "refuse" || !box || !mentions(proseOf(box), "consent_text")) return false;
  const kinds = answersBeside(control, box).map(kindOf);
  return kind === "cancel" ? nameOf(control).some((label) => mentions(label, "never")) : kinds.includes("agree") && kinds.includes(undefined);
}

// A control's rank as a way out of `box`, lowest first, or -1 if it must not be clicked. With no box, the whole page is
// the screen to be left.
function rankOf(control, box, inFrame) {
  if (leavesTheSite(control) || control.querySelector(BUTTONS)) return -1;
  const isTheLetterX = nameOf(control).includes("x") && (!box || findKey("x").some((key) => overlaps(key, control)));
  if (isTheLetterX) return -1;
  const kind = kindOf(control);
  if (WAYS_TO_DECLINE.includes(kind)) return mayConsent(control, kind, box) || nameOf(control).some(namesAnotherGame) ? -1 : WAYS_TO_DECLINE.indexOf(kind);
  if (inFrame || !(kind === "proceed" || (saysItStartsAGame(control, false) && !leadsElsewhere(control)))) return -1;
  const others = answersBeside(control, box ?? control.ownerDocument.body);
  const isInAMenuOfModes = modesOf(control).includes(settings.mode) && others.some((other) => modesOf(other).some((mode) => mode !== settings.mode));
  return (!others.length || (kind !== "proceed" && isInAMenuOfModes)) && !isRiskyToGoOn(control, box) ? WAYS_TO_DECLINE.length : -1;
}

// Clicks the best way out of whatever is in the way. If there is none, returns the frames that might hold one.
// In a frame, only a consent dialog is touched, as anything else there is likely to be an advertisement.
function dismiss(inFrame) {
  if (inFrame && !mentions(document.body.innerText, "consent_text")) return {};
  const game = gameElement();
  const elements = shownElements();
  const clicks = (memory.clicks ??= new WeakMap());
  // Among equals, what has not been tried comes first, and a real button before any other element.
  const doubtOf = (control) => 2 * (clicks.get(control) ?? 0) + (cornerDistance(control) ?? 0) / 50 + !control.matches(BUTTONS) / 2;
  const options = elements
    .filter((element) => isControl(element) && (clicks.get(element) ?? 0) < MOST_CLICKS)
    .map((control) => ({ control, box: inFrame ? document.body : overlayAround(control, game) }))
    .filter(({ box }) => box || !game) // Beside a board, only an overlay's own controls are clicked.
    .map(({ control, box }) => ({ control, rank: rankOf(control, box, inFrame) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || doubtOf(a.control) - doubtOf(b.control));
  const chosen = options.find(({ control }) => (isCornerIcon(control) ? clickCorner : click)(control))?.control;
  if (chosen) {
    clicks.set(chosen, (clicks.get(chosen) ?? 0) + 1);
    return { clicked: nameOf(chosen)[0], overlay: true };
  }
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const overlay = inFrame ? document.body : (game && cover()) || (middle && overlayAround(middle, game));
  const frames = elements.filter((at) => at.matches("iframe") && at !== game && at.contentDocument !== game?.ownerDocument);
  return {
    frames: inFrame ? [] : frames.filter((frame) => isReachable(frame) && overlayAround(frame, game)).slice(0, 4).map(pathTo),
    overlay: Boolean(overlay),
    offers_choice: Boolean(overlay) && answersIn(overlay).length > 1,
  };
}

// Whether a control stands on a start screen, and not among the answers to a question. An official site's dialogs
// never count, and there a bare "Play" counts only beside controls that are known.
function isOnAStartScreen(control, dialog) {
  if (dialog && settings.official) return false;
  const others = answersBeside(control, dialog ?? parentOf(cardOf(control)));
  const isMenuItem = (other) => kindOf(other) === "menu" || nameOf(other).some((label) => startsAGame(label, !settings.official));
  if (dialog) return others.every(isMenuItem);
  const namesItsGoal = modesOf(control).length || nameOf(control).flatMap(wordsIn).includes(settings.game);
  if (settings.official && !namesItsGoal) return others.every((other) => isMenuItem(other) || kindOf(other) === "never");
  return !others.some((other) => ["refuse", "cancel"].includes(kindOf(other)));
}

// Clicks a way into the game. A menu may have several levels, and no label is tried twice.
function startGame() {
  const tried = (memory.started ??= []);
  // An unknown page may throw its game away for any such button.
  const wouldLoseAGame = !settings.official && findBoards(null).some(([row]) => !wordOf(row).includes(" "));
  if (wouldLoseAGame || tried.length >= MOST_START_SCREENS) return false;
  const starters = shownElements().filter((element) => isControl(element) && saysItStartsAGame(element, !settings.official));
  const named = starters.filter((control) => modesOf(control).includes(settings.mode));
  // On an official site, a control that names no mode is taken only if there is no other way in.
  const unnamed = starters.filter((control) => !settings.official || starters.every((other) => overlaps(other, control)));
  for (const control of [...named, ...unnamed].filter((element) => !leadsElsewhere(element))) {
    const [[label], dialog] = [nameOf(control), overlayAround(control)];
    const isSafe = !leavesTheSite(control) && !isRiskyToGoOn(control, dialog) && isOnAStartScreen(control, dialog);
    if (isSafe && !tried.includes(label) && click(control)) return Boolean(tried.push(label));
  }
  return false;
}
