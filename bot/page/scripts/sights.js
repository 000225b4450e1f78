// What can be seen on a page besides its tiles, for choosing a way to type and for saying why none worked.

const ENGLISH = /\b(the|word|guess|you|to|play|enter|game)\b/gi;

// An element as a selector would name it.
function selectorOf(element) {
  const marks = [...element.attributes].filter(({ name }) => /^(role|data-[\w-]+|aria-label)$/.test(name)).map(({ name }) => `[${name}]`);
  return [element.localName, ...[...element.classList].slice(0, 3).map((name) => `.${name}`), ...marks.slice(0, 3)].join("").slice(0, 100);
}

// A page's own claim counts unless its text is plainly English, as templates leave it wrong both ways.
function foreignLanguage() {
  const text = document.body.innerText.slice(0, 5000);
  const claimed = document.documentElement.lang.toLowerCase().match(/^[a-z]{2,3}\b/)?.[0] ?? "en";
  if (claimed !== "en" && new Set(text.toLowerCase().match(ENGLISH)).size < 3) return claimed;
  const letters = new Set(text.toLowerCase().match(/(?<!\S)(?![a-z])\p{L}(?!\S)/gu));
  return letters.size ? `with the letters ${[...letters].slice(0, 4).join(" ")}` : null;
}

function sights() {
  const large = (element) => isShown(element) && element.offsetWidth > 200 && element.offsetHeight > 200;
  const [tile] = memory.cells ?? [];
  return {
    canvas: findEverywhere("canvas").some(large),
    frames: [...document.querySelectorAll("iframe")].filter(large).map((frame) => URL.parse?.(frame.src)?.host).filter(Boolean).slice(0, 3),
    keyboard: findKey("q").length > 0,
    box: Boolean(guessBox()),
    language: foreignLanguage(),
    markup: tile ? [parentOf(tile), tile].map(selectorOf).join(" > ") : null,
  };
}
