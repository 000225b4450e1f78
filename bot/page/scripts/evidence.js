// What a bug report needs from a page, without anything about the person who uses it.

const PERSONAL_TEXT = /[\w.+-]+@[\w-]+\.\w|(signed|logged) in as|\b(hi|hello|welcome( back)?),\s/i;
const PERSONAL_PLACE = /account|profile|user|avatar|e-?mail|member|token|session|cookie|auth/i;

// Tiles may be fields, even where no board was found. The few fields of a one-time code are not tiles.
function isForTheGame(field) {
  const isTile = field.maxLength === 1 && field.type === "text" && field.getRootNode().querySelectorAll("input[maxlength='1']").length >= 20;
  return isTile || field === memory.box || Boolean(memory.cells?.some((cell) => isWithin(field, cell)));
}

// The markup of what lies over the game or in the middle of the page, and the frames in it.
function obstacles() {
  memory.consentBox = consentDialog(false)?.box;
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const frames = floatingFrames();
  const boxes = [...new Set([memory.consentBox, ...frames, middle].map((at) => at && overlayAround(at, gameElement())).concat(cover()))].filter(Boolean);
  memory.inTheWay = boxes;
  return { markup: boxes.map((box) => markup(box)), frames: frames.map((frame) => ({ path: pathTo(frame), host: hostOf(frame) })) };
}

function isPersonal(element) {
  const ownText = [...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data).join(" ");
  const marks = [element.id, element.getAttribute("class"), element.ariaLabel, element.dataset?.testid].join(" ").replace(/cookie/gi, "");
  // A consent dialog has names such as "user-choices" all through it, and is the same for everyone.
  const holdsGame = [gameElement(), ...(memory.inTheWay ?? [])].some((kept) => kept && isWithin(kept, element)) || (memory.consentBox && isWithin(element, memory.consentBox));
  if (element.matches("input, textarea")) return !isForTheGame(element) && !element.matches("[type=checkbox], [type=radio], [type=button], [type=submit]");
  return PERSONAL_TEXT.test(ownText) || (PERSONAL_PLACE.test(marks) && !holdsGame && element.offsetHeight < 400 && element !== document.body);
}

// Hides what may be personal for the length of a screenshot, or shows it again.
function mask(on) {
  for (const [element, opacity] of memory.masked ?? []) element.style.opacity = opacity;
  const personal = on ? everything(document).filter((element) => element.style && isPersonal(element)) : [];
  const greetings = personal.filter((element) => PERSONAL_TEXT.test(element.textContent) && element.parentElement?.textContent.length < 120);
  memory.masked = [...new Set([...personal, ...greetings.map((element) => element.parentElement)])].map((element) => [element, element.style.opacity]);
  for (const [element] of memory.masked) element.style.setProperty("opacity", "0", "important");
}

// The markup of `root`, or the boards', or the page's if none was found. Of its text only letters and the names of buttons are kept.
function markup(root) {
  const cells = (memory.cells ?? []).filter((cell) => cell.isConnected);
  const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const lines = [];
  (function write(element, indent) {
    if (lines.length > 6000 || element.matches("script, noscript, template, svg, object, embed, meta, base") || isPersonal(element)) return;
    const kept = [...element.attributes].filter(
      ({ name, value }) => /^(id|class|role|style|letters?|evaluation|open|inert|aria-[\w-]+|data-[\w-]+)$/.test(name) && value.length < 200 && !PERSONAL_PLACE.test(name) && !PERSONAL_TEXT.test(value) && !/url\(|[\w+/=]{32}/.test(value),
    );
    const text = element.childElementCount ? "" : element.textContent.trim();
    const shown = text.length <= 2 || (element.closest(root ? "button, [role=button]" : "button") && text.length < 40) ? text : "…";
    const tag = escaped(element.localName);
    lines.push(`${indent}<${tag}${kept.map(({ name, value }) => ` ${name}="${escaped(value)}"`).join("")}>${escaped(shown)}`);
    const children = childrenOf(element);
    for (const child of children) write(child, `${indent} `);
    if (children.length) lines.push(`${indent}</${tag}>`);
    else lines[lines.length - 1] += `</${tag}>`;
  })(root || (cells.length && commonAncestor([cells[0], cells.at(-1)])) || document.body || document.documentElement, "");
  return lines.join("\n");
}
