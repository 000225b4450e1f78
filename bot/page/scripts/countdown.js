// The numbers that an overlay shows, by which the bot tells that it is counting down.

// They are in seconds, so that 1:05 is 65. Hours are left out, as that is the time until the next puzzle.
function numbersIn(text) {
  const found = text.slice(0, 3000).match(/\d+(?::\d\d){0,2}/g) ?? [];
  const parts = found.map((one) => one.split(":").map(Number)).filter((one) => one.length < 3 || !one[0]);
  return parts.map((one) => one.reduce((seconds, part) => 60 * seconds + part)).filter((seconds) => seconds < 1000);
}

// Those of all that floats over the page, or with no game in sight of the whole page; and the frames that may have more.
function overlayNumbers({ whole }) {
  const game = gameElement();
  const elements = everything(document, 20000);
  const floating = whole || !game ? [document.body] : elements.filter((at) => floats(at) && isShown(at) && !isWithin(game, at));
  const boxes = [...new Set([...floating, cover()])].filter(Boolean);
  const textOf = (box) => [box, ...everything(box, 2000).flatMap((at) => [...(at.shadowRoot?.children ?? [])])].filter(isShown).map((at) => at.innerText).join(" ");
  const frames = elements.filter((at) => at.matches("iframe") && at !== game && isShown(at) && overlayAround(at, game));
  return { numbers: boxes.flatMap((box) => numbersIn(textOf(box))).slice(0, 100), frames: whole ? [] : frames.slice(0, 2).map(pathTo) };
}
