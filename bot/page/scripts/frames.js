// A page that only holds the game, in a frame: which frame that may be, and what lies over it.

const NOT_A_GAME = /captcha|turnstile|challenges\.cloudflare|doubleclick|googlesyndication|adnxs|amazon-adsystem|safeframe|aswift|sp message|consent/i;

// The page's cells, or else the frame that the game is in.
const gameElement = () => (memory.frame?.isConnected ? memory.frame : memory.cells?.find((cell) => cell.isConnected));

function addressOf(frame) {
  try {
    return new URL(frame.src);
  } catch {
    return { host: "", pathname: "" };
  }
}

const hostOf = (frame) => addressOf(frame).host || location.host || "this page";

// The frames that could hold a game, largest first. `name` is what a replacement would share with one.
function gameFrames() {
  const isOther = (frame) => {
    const near = [...ancestorsOf(frame)].slice(0, 3).filter((at) => at === frame || !at.innerText?.trim() && at !== document.body);
    const marks = [frame.title, frame.name, ...near.flatMap((at) => [at.id, at.ariaLabel, at.getAttribute("class")])].join(" ").replaceAll("_", " ");
    return ADVERTISEMENT.test(marks) || NOT_A_GAME.test(`${marks} ${frame.src.split("?")[0]}`);
  };
  const area = (frame) => frame.offsetWidth * frame.offsetHeight;
  return everything(document, 20000)
    .filter((at) => at.matches("iframe, frame") && isShown(at) && at.offsetWidth > 200 && at.offsetHeight > 200 && !isOther(at))
    .sort((a, b) => area(b) - area(a))
    .slice(0, 4)
    .map((frame) => ({ element: frame, host: hostOf(frame), name: addressOf(frame).host + addressOf(frame).pathname }));
}

// How much this document looks like a game, before any key is pressed. Below 0 it is nothing but a consent dialog.
function likenessToGame() {
  const text = `${document.title} ${document.body.innerText.slice(0, 5000)}`;
  const signs = 2 * (findKey("q").length > 0) + /\wrdle|guess/i.test(text) + Boolean(document.querySelector("canvas"));
  if (!signs && consentDialog(true)?.box === document.body) return -1;
  return gameFrames().length && signs < 2 ? 0 : 1 + signs;
}

// Takes `frame` for the game from now on, or with null no frame.
function holdFrame(frame) {
  memory.frame = frame;
  frame?.scrollIntoView({ block: "nearest", behavior: "instant" });
  frame?.focus({ preventScroll: true });
}

// The overlay that hides the part of the game's frame that is in view.
function frameCover() {
  const { frame } = memory;
  const box = frame.getBoundingClientRect();
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  if (bottom <= top) return undefined;
  const hits = [0.25, 0.4, 0.55].map((part) => document.elementFromPoint(box.left + box.width / 2, top + (bottom - top) * part));
  const covers = hits.map((hit) => hit && overlayAround(hit.shadowRoot ? topmostAt(frame) : hit, frame)).filter(Boolean);
  return covers.length > 1 ? covers[0] : undefined;
}

// Gives the keys to the game's frame, or for Escape to the page around it, and says whether they stay there.
function focusFrame(inside) {
  const frame = gameElement();
  if (inside) frame?.focus({ preventScroll: true });
  else frame?.blur();
  return Boolean(frame) && frame.getRootNode().activeElement === frame;
}
