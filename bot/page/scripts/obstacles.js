// Finding overlays that no rule describes, and their controls.

const ADVERTISEMENT = /advertis|sponsor|\bads?\b/i;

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

// How the driver gets into a frame. It can be handed only the top page's elements, so a deeper one goes by number.
function pathTo(frame) {
  const view = frame.ownerDocument.defaultView;
  return view === window ? [frame] : [view.frameElement, Array.from({ length: view.length }, (_, i) => view[i]).indexOf(frame.contentWindow)];
}
