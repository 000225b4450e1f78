// Helpers that every page script shares.

// What is kept between calls, for as long as the page lives.
const memory = (window[Symbol.for("autordle")] ??= {});

// The tiles of the last reading, by which overlays, keys and evidence find the game.
const remember = (cells) => (memory.cells = cells);

const styleOf = (element, part) => element.ownerDocument.defaultView.getComputedStyle(element, part);

const UNDRAWN = new Set(["style", "script", "link", "head"]);

// The children that are drawn, through shadow roots and slots.
function childrenOf(element) {
  const slotted = element.assignedElements?.();
  if (slotted?.length) return slotted;
  const children = [];
  for (let child = (element.shadowRoot ?? element).firstElementChild; child; child = child.nextElementSibling) {
    if (!UNDRAWN.has(child.localName)) children.push(child);
  }
  return children;
}

function* ancestorsOf(element) {
  for (; element; element = parentOf(element)) yield element;
}

// The elements under `root`, shadow roots included. Given `most`, the first and last so many.
function everything(root, most = Infinity) {
  let all = [...root.querySelectorAll("*")];
  if (all.length > most) all = [...all.slice(0, most / 2), ...all.slice(-most / 2)];
  return all.flatMap((element) => (element.shadowRoot ? [element, ...everything(element.shadowRoot, most)] : element));
}

// All matches of a selector, in which "a >>> b" looks for b inside the shadow root of a.
function findAll(selector, root = document) {
  const [first, ...deeper] = selector.split(">>>").map((part) => part.trim());
  return checked(selector, () => {
    let found = first ? [...root.querySelectorAll(first)] : [root];
    for (const part of deeper) {
      found = found.flatMap((host) => [...(host.shadowRoot?.querySelectorAll(part) ?? [])]);
    }
    return found;
  });
}

function matches(element, selector) {
  return Boolean(selector) && checked(selector, () => element.matches(selector));
}

function checked(selector, lookUp) {
  try {
    return lookUp();
  } catch {
    throw { badSelector: selector };
  }
}

function isShown(element) {
  if (!element.checkVisibility({ checkVisibilityCSS: true })) return false;
  const box = element.getBoundingClientRect();
  return (box.width > 0 && box.height > 0) || element.childElementCount > 0 || Boolean(element.shadowRoot);
}

// Matches in the page and in its large frames of the same origin, where the game may have moved.
function findEverywhere(selector) {
  const frames = [...document.querySelectorAll("iframe")].filter((frame) => frame.offsetHeight > innerHeight / 2);
  return [document, ...frames.map((frame) => frame.contentDocument)].flatMap((page) => (page ? findAll(selector, page) : []));
}

function findShown(selector) {
  return selector ? findEverywhere(selector).find(isShown) : undefined;
}

function parentOf(element) {
  return element.assignedSlot ?? element.parentElement ?? element.getRootNode().host ?? null;
}

function isWithin(element, ancestor) {
  while (element && element !== ancestor) element = parentOf(element);
  return Boolean(element);
}

// What a click in the middle of an element would land on.
function topmostAt(element) {
  const box = element.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  let top = element.ownerDocument.elementFromPoint(x, y);
  for (let inner; (inner = top?.shadowRoot?.elementFromPoint(x, y)) && inner !== top; ) top = inner;
  return top;
}

// Whether a control lies below the window, in an overlay that does not scroll and that nothing covers.
// A person would reach it by zooming out.
function isPastTheFold(element) {
  const view = element.ownerDocument.defaultView;
  const { top, height } = element.getBoundingClientRect();
  const overlay = top + height / 2 >= view.innerHeight && overlayAround(element, gameElement());
  if (!overlay) return false;
  const box = overlay.getBoundingClientRect();
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, view.innerHeight)) / 2;
  return isWithin(overlay.getRootNode().elementFromPoint(box.left + box.width / 2, y), overlay);
}

// Click an element, but only if a person could. Testing and clicking in one step means that an
// advertisement which appears in between can never receive the click.
function click(element) {
  if (!element || element.disabled || !isShown(element)) return false;
  if (!isWithin(topmostAt(element), element)) {
    const box = element.getBoundingClientRect();
    const view = element.ownerDocument.defaultView;
    if (box.right < 0 || box.left > view.innerWidth) return false; // parked beside the page
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
  const target = isPastTheFold(element) ? element : topmostAt(element);
  if (!isWithin(target, element)) return false;
  const how = { bubbles: true, cancelable: true, composed: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    target.dispatchEvent(new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, how));
  }
  return true;
}

// Escape must reach the page: a focused frame or field would swallow it.
function takeFocus() {
  const view = memory.cells?.[0]?.ownerDocument.defaultView ?? window;
  for (const page of new Set([document, view.document])) {
    let active = page.activeElement;
    while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
    const pressable = active?.matches("button, a, iframe, summary, select, [role=button], [role=switch]");
    // A game may take its keys through a field of its own, but must not lose them to a form.
    const field = active?.matches("input, textarea") && (active.form || isForSomethingElse(active) || overlayAround(active, memory.cells?.[0]));
    const inTheWay = pressable || field;
    if (inTheWay && active.contentWindow !== view) active.blur();
  }
  view.focus();
}
