// What a bug report needs from a page, without anything about the person who uses it.

const PERSONAL_TEXT = /[\w.+-]+@[\w-]+\.\w|(signed|logged) in as|\b(hi|hello|welcome( back)?),\s/i;
const PERSONAL_PLACE = /account|profile|user|avatar|e-?mail|member|token|session|cookie|auth/i;

function isPersonal(element) {
  const ownText = [...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data).join(" ");
  const marks = [element.id, element.getAttribute("class"), element.ariaLabel, element.dataset?.testid].join(" ").replace(/cookie/gi, "");
  const holdsGame = memory.cells?.[0] && isWithin(memory.cells[0], element);
  if (element.matches("input, textarea")) return !memory.cells?.some((cell) => isWithin(element, cell));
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

// The boards' markup, or the page's if none was found. Of its text only letters and the names of buttons are kept.
function markup() {
  const cells = (memory.cells ?? []).filter((cell) => cell.isConnected);
  const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const lines = [];
  (function write(element, indent) {
    if (lines.length > 6000 || element.matches("script, noscript, template, svg, object, embed, meta, base") || isPersonal(element)) return;
    const kept = [...element.attributes].filter(
      ({ name, value }) => /^(id|class|role|style|letters?|evaluation|open|inert|aria-[\w-]+|data-[\w-]+)$/.test(name) && value.length < 200 && !PERSONAL_PLACE.test(name) && !PERSONAL_TEXT.test(value) && !/url\(|[\w+/=]{32}/.test(value),
    );
    const text = element.childElementCount ? "" : element.textContent.trim();
    const shown = text.length <= 2 || (element.closest("button") && text.length < 40) ? text : "…";
    const tag = escaped(element.localName);
    lines.push(`${indent}<${tag}${kept.map(({ name, value }) => ` ${name}="${escaped(value)}"`).join("")}>${escaped(shown)}`);
    const children = childrenOf(element);
    for (const child of children) write(child, `${indent} `);
    if (children.length) lines.push(`${indent}</${tag}>`);
    else lines[lines.length - 1] += `</${tag}>`;
  })((cells.length && commonAncestor([cells[0], cells.at(-1)])) || document.body || document.documentElement, "");
  return lines.join("\n");
}
