// The colour that an element is drawn in.

const BACKGROUND = /(?:rgba?|oklch|oklab|lab|lch|hsl|color)\([^()]*\)/;

// [red, green, blue, alpha] for any CSS colour.
function channels(colour) {
  const plain = colour.match(/^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/);
  if (plain) return [+plain[1], +plain[2], +plain[3], +(plain[4] ?? 1)];
  const pen = (memory.pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

// With `bold`, a faint wash of colour counts as the colour itself.
function paintOver(below, style, bold) {
  const [red, green, blue, cover] = channels(style.backgroundImage.match(BACKGROUND)?.[0] ?? style.backgroundColor);
  const alpha = bold && cover > 0.08 && Math.max(red, green, blue) - Math.min(red, green, blue) > 50 ? Math.max(cover, 0.85) : cover;
  return [red, green, blue].map((value, i) => Math.round(value * alpha + below[i] * (1 - alpha)));
}

// A cell's colour: its layers painted in order, leaving out faces that are hidden or turned away.
// What lies behind the cell is taken as a mid grey that no page uses, so that a tinted page cannot pass for a tile's colour.
function colourOf(cell, colour = [127, 128, 129], bold = false) {
  const area = cell.offsetWidth * cell.offsetHeight;
  (function paint(element, turned) {
    const style = styleOf(element);
    if (style.display === "none" || +style.opacity < 0.1) return;
    if (style.transform.startsWith("matrix3d")) turned ^= new DOMMatrix(style.transform).m33 < 0;
    if (turned && style.backfaceVisibility === "hidden") return;
    if (style.visibility === "visible" && !(element.offsetWidth * element.offsetHeight < area * 0.4)) {
      const shape = element.matches("rect, circle") && style.fill !== "none";
      colour = paintOver(colour, shape ? { backgroundImage: "", backgroundColor: style.fill } : style, bold);
      for (const part of ["::before", "::after"]) {
        const layer = styleOf(element, part);
        if (layer.content !== "none" && parseFloat(layer.width) * parseFloat(layer.height) > area * 0.4) {
          if (+layer.opacity > 0.1) colour = paintOver(colour, layer);
        }
      }
    }
    for (const child of childrenOf(element)) paint(child, turned);
  })(cell, false);
  return colour;
}

// Green, yellow or orange: what a tile that is black or merely typed never is.
function isLit([red, green, blue]) {
  return green - blue > 40 || (green - red > 40 && green >= blue);
}

// Any bright, strong colour, such as a colour-blind theme's blue. A typed tile may be one, to flag a bad word.
function isVivid(colour) {
  return Math.max(...colour) > 180 && Math.max(...colour) - Math.min(...colour) > 80;
}
