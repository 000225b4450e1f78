// Overlays that no rule describes, and which of their controls may be clicked.

const NEVER = /subscri|\bbuy\b|purchase|\bshop|order|\bpay\b|checkout|trial|offer|upgrade|install|download|log ?in|sign ?(in|up|out)|register|account|verif|human|robot|captcha|continue with /;
const CONSENTING = /accept|\bagree|allow/;
const ADVERTISEMENT = /advertis|sponsor|\bads?\b/i;
const CONSENT = /cookie|consent|privacy|tracking/i;
const SELLING = /subscri|[$€£]\s?\d|per (month|week|year)|free trial|password/i;
// Ways out, best first. The last is taken only where going on cannot mean buying or consenting.
const WAYS_OUT = [
  /reject|decline|refuse|deny|disagree|do not (accept|agree|consent)|(necessary|essential)( cookies)? only|only (necessary|essential)|continue without/,
  /^[×✕✖✗⨯x❌]\ufe0f?$|^(close|dismiss)\b|\b(close|dismiss)( ?(button|btn|icon))?$/,
  /^skip\b(?! to)|^no,? thanks|^not now|^maybe later|^continue to (the )?(game|puzzle|site|\w*rdle)\b/,
  /^(continue|got it|ok|okay|(let's )?(play|go|start|begin)( now| game| playing)?|(daily|classic)( \w*rdle| game| puzzle)?)\W*$/,
];
// The same for a page that has never shown a board, where a button may also deal a game or choose its kind.
const WAYS_IN = WAYS_OUT.with(
  3,
  /^\W*(?=.*(play|start|begin|go to|enter|proceed|continue|new|random|ready|easy|normal|medium|solo|guest|letter))((let's|i'm|ready|click|tap|here|go|to|the|a|as|my|today's|play(ing|er)?|start|begin|enter|proceed|continue|new|random|now|game|puzzle|word|guess(ing)?|daily|classic|easy|normal|medium|mode|solo|single|guest|(5|five)\W?letters?|\w*rdle)\b\W*)+$/,
);

const floats = (box) => box.matches("dialog, [role=dialog], [role=alertdialog], [aria-modal=true]") || /fixed/.test(styleOf(box).position);

// The outermost dialog or floating panel that holds `element`, unless it also holds `game`.
function overlayAround(element, game) {
  const layered = (box) => floats(box) || (game && box.offsetWidth > 200 && styleOf(box).position === "absolute");
  return [...ancestorsOf(element)].filter((box) => !(game && isWithin(game, box))).findLast(layered);
}

// A letter may lie over its tile, in a layer of the board's own.
const isTileLayer = (top, cell) => top.offsetWidth <= cell.offsetWidth * 1.3 && !overlayAround(top);

// The overlay that hides the boards, judged by the cells that are in view.
function cover() {
  if (memory.frame?.isConnected) return frameCover();
  if (!gameElement()) return consentWall();
  const cells = (memory.cells ?? []).filter((cell, i, all) => i % (all.length > 60 ? 23 : 7) === 2 && cell.isConnected);
  const hits = cells.map((cell) => [cell, topmostAt(cell)]).filter(([, top]) => top);
  const covers = hits.map(([cell, top]) => !isTileLayer(top, cell) && overlayAround(top, cell)).filter(Boolean);
  return covers.length > hits.length / 2 ? covers[0] : undefined;
}

// Whether another overlay lies over a known one, and is then the thing in the way.
function isBuried(overlay) {
  const top = topmostAt(overlay);
  return Boolean(top && !isWithin(top, overlay) && overlayAround(top, overlay) && cover());
}

// Whether an element shows something without words: a picture, or lines drawn in CSS.
function drawsAnIcon(element) {
  const pictured = (style) => style.backgroundImage !== "none" || (style.maskImage ?? "none") !== "none" || style.clipPath !== "none" || style.transform !== "none";
  const drawn = (at) => at.matches("svg, img, i, canvas") || pictured(styleOf(at)) || ["::before", "::after"].some((part) => styleOf(at, part).content !== "none");
  return [element, ...everything(element, 20)].some(drawn);
}

// How far an icon with no name is from a top corner of its dialog, if it is near enough to be the cross.
function cornerDistance(control) {
  const { left, right, top, width, height } = control.getBoundingClientRect();
  if (!width || !height || width >= 70 || height >= 70 || control.textContent.trim() || control.matches("input:not([type=image], [type=button])")) return undefined;
  const overlay = !control.closest("a[href]:not([href^='#'], [href^='javascript:']), label, [role=checkbox], [role=switch]") && overlayAround(control, gameElement());
  const looksClickable = control.matches("button, [role=button], [onclick]") || styleOf(control).cursor === "pointer";
  if (!overlay || !(looksClickable || drawsAnIcon(control))) return undefined;
  const isPanel = (at) => at === overlay || floats(at) || at.offsetHeight > 150 || styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)" || styleOf(at).borderTopStyle !== "none";
  const panels = [...ancestorsOf(control)].filter((at) => isWithin(at, overlay) && at.offsetWidth > 2.5 * width && isPanel(at));
  // The left corner more often holds a logo, so it counts for less, and only for what looks clickable.
  const distances = panels.map((panel) => panel.getBoundingClientRect()).filter((panel) => Math.abs(top - panel.top) < 50).flatMap((panel) => [
    ...(Math.abs(panel.right - right) < 50 ? [Math.hypot(panel.right - right, top - panel.top)] : []),
    ...(Math.abs(left - panel.left) < 50 && looksClickable ? [100 + Math.hypot(left - panel.left, top - panel.top)] : []),
  ]);
  return distances.length ? Math.min(...distances) : undefined;
}

const isCornerIcon = (control) => cornerDistance(control) !== undefined;

// Clicks an icon that is only presumed to be a cross. If it is a form's button after all, the form is not sent.
function clickCorner(control) {
  const view = control.ownerDocument.defaultView;
  const stop = (event) => event.target.getAttribute("method") === "dialog" || (event.preventDefault(), event.stopImmediatePropagation());
  view.addEventListener("submit", stop, true);
  try {
    return click(control);
  } finally {
    view.removeEventListener("submit", stop, true);
  }
}

function nameOf(control) {
  const picture = control.querySelector("img[alt], svg title, [aria-label]");
  const names = [control.ariaLabel, control.innerText, control.value, control.title, picture?.alt, picture?.ariaLabel, picture?.textContent];
  const spoken = names.filter((name) => typeof name === "string" && name.trim());
  const coded = [control.id, control.getAttribute("class")].filter((name) => /close|dismiss|exit/i.test(name ?? "")).map(() => "close");
  const icon = !spoken.some((name) => /\p{L}{2}/u.test(name));
  return [...spoken, ...(icon ? coded : []), ...(!spoken.length && isCornerIcon(control) ? ["close"] : [])].map((name) => name.trim().toLowerCase().replace(/\s+/g, " ").replaceAll("’", "'"));
}

function isControl(element) {
  if (element.matches("button, a, [role=button], input[type=button], [onclick], [class*=close i], [id*=close i], [class*=exit i]")) return true;
  if (isCornerIcon(element) && !isCornerIcon(parentOf(element))) return true;
  return element.childElementCount < 3 && styleOf(element).cursor === "pointer";
}

// A control's rank among some ways out, or -1 if it must not be clicked.
function rankOf(control, box, inFrame, ways = WAYS_OUT) {
  const names = nameOf(control);
  if (names.some((name) => name.length > 60 || NEVER.test(name))) return -1;
  const rank = ways.findIndex((pattern) => names.some((name) => pattern.test(name)));
  if (rank > 0 && names.some((name) => CONSENTING.test(name))) return -1;
  const link = control.closest("a[href]");
  const leaves = link && !link.href.startsWith("javascript:") && (link.origin !== location.origin || link.target === "_blank");
  if (leaves || control.closest("form")?.querySelector("input:not([type=hidden], [type=checkbox], [type=radio])") && rank === 3) return -1;
  if (names.includes("x") && (!box || findKey("x").some((key) => isWithin(key, control) || isWithin(control, key)))) return -1;
  if (rank < 3) return rank;
  const surroundings = box ?? [...ancestorsOf(control)][2];
  const marks = [...ancestorsOf(control)].flatMap((at) => [at.ariaLabel, at.id, at.getAttribute("class")]).join(" ").replace(/_/g, " ");
  if (inFrame || ADVERTISEMENT.test(`${marks} ${surroundings?.innerText ?? ""}`)) return -1;
  const prose = [...(box ? everything(box) : [])].filter((at) => !at.childElementCount && !isControl(at) && isShown(at)).map((at) => at.textContent).join(" ");
  return CONSENT.test(prose) || SELLING.test(prose) ? -1 : rank;
}

// Clicks a way into the game. A menu may have two levels or three, and no button is tried twice.
function startGame() {
  if (findBoards(null).some(([row]) => !wordOf(row).includes(" "))) return false; // It would throw a game away.
  const tried = (memory.started ??= []);
  const controls = findEverywhere("html").flatMap((page) => everything(page, 20000)).filter((element) => isControl(element) && isShown(element));
  const fresh = controls.filter((control) => !tried.includes(nameOf(control)[0]) && rankOf(control, overlayAround(control), false, WAYS_IN) === 3);
  const names = new Map(fresh.map((control) => [control, nameOf(control)[0]]));
  const chosen = tried.length < 3 && fresh.find(click);
  return Boolean(chosen && tried.push(names.get(chosen)));
}

// How the driver gets into a frame. It can be handed only the top page's elements, so a deeper one goes by number.
function pathTo(frame) {
  const view = frame.ownerDocument.defaultView;
  return view === window ? [frame] : [view.frameElement, Array.from({ length: view.length }, (_, i) => view[i]).indexOf(frame.contentWindow)];
}

// Clicks the best way out of whatever is in the way. If there is none, returns the frames that might hold one.
function dismiss(inFrame) {
  if (inFrame && !CONSENT.test(document.body?.innerText ?? "")) return { clicked: null, frames: [], overlay: false };
  const game = gameElement();
  const elements = findEverywhere("html").flatMap((page) => everything(page, 20000));
  const tries = (memory.tries ??= new WeakMap());
  const boxOf = (element) => (inFrame ? document.body : overlayAround(element, game));
  const reachable = (element) => isShown(element) && isWithin(topmostAt(element), element);
  // Among equals, what has not been tried comes first, and a real button before a box around it.
  const doubtOf = (control) => 2 * (tries.get(control) ?? 0) + (cornerDistance(control) ?? 0) / 50 + !control.matches("button, a, [role=button]") / 2;
  const options = elements
    .filter((element) => isControl(element) && isShown(element) && (tries.get(element) ?? 0) < 3)
    .map((control) => ({ control, box: boxOf(control) }))
    .filter(({ box }) => box || !game) // Beside a board, only an overlay's own controls.
    .map(({ control, box }) => ({ control, rank: rankOf(control, box, inFrame) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || doubtOf(a.control) - doubtOf(b.control));
  const chosen = options.find(({ control }) => (isCornerIcon(control) ? clickCorner : click)(control))?.control;
  if (chosen) tries.set(chosen, (tries.get(chosen) ?? 0) + 1);
  const frames = elements.filter((at) => at.matches("iframe") && at !== game && at.contentDocument !== game?.ownerDocument);
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  return {
    clicked: chosen ? nameOf(chosen)[0] : null,
    frames: chosen || inFrame ? [] : frames.filter((frame) => reachable(frame) && overlayAround(frame, game)).slice(0, 4).map(pathTo),
    overlay: Boolean(middle && overlayAround(middle, game)),
  };
}
