// The panel beside the game. It stands outside the body in a closed shadow root, where no reader and no click goes.

const PANEL_STYLE = `
  div { box-sizing: border-box; height: 100%; padding: 1.3em 1.5em 1em 1.2em; overflow: hidden; display: flex; flex-direction: column;
        background: #14181f; color: #e8ecf1; font: min(5.2cqw, 100cqh / var(--height))/1.35 system-ui, sans-serif; overflow-wrap: anywhere; }
  h1, h2, p { margin: 0; font-size: 1em; }
  h1 { font-size: 1.45em; }
  h2 { flex: none; min-height: 1.35em; margin-top: 0.5em; font-size: 1.15em; color: #8fd98a; }
  small { font-size: 0.85em; color: #a5b0bf; }
  .tiles { display: flex; flex: none; gap: 0.3em; height: 3.4em; margin-top: 0.3em; text-align: center; }
  .tiles b { display: block; width: 2.6em; line-height: 2; border-radius: 0.2em; background: color-mix(in srgb, #3b7dd8 var(--size), #39424f); }
  .tiles small { display: block; font-size: 0.8em; }
  .why { flex: none; min-height: 6.8em; font-size: 0.85em; }
  .summary { flex: none; min-height: 1.35em; margin-bottom: 0.2em; }
  .part { display: block; height: 1.35em; padding: 0 0.3em; font-size: 0.8em; white-space: pre;
          background: linear-gradient(to right, #2c5fa8 var(--size), #222a35 0); }
  .board { padding: 0.2em 0; border-top: 0.08em solid #2c3440; }
  .board small { display: block; font-size: 0.8em; white-space: pre; }
  .doing { margin-top: auto; color: #f2c94c; }
`;

function panelPart(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// The style colours a tile, or fills a bar, by its `size`, from 0 to 1.
function sized(element, size) {
  element.style.setProperty("--size", `${Math.round(size * 100)}%`);
  return element;
}

function letterTile({ letter, label, size }) {
  return panelPart("span", "", sized(panelPart("b", "", letter), size), panelPart("small", "", label));
}

function boardBar({ label, weight, size }) {
  return sized(panelPart("span", "part", weight ? `${label}   (weight ${weight})` : label), size);
}

// The page keeps `share` of the width, and the panel has the rest.
function panelHost(share) {
  if (!memory.panel?.host.isConnected || memory.panel.share !== share) {
    memory.panel?.host.remove();
    const host = document.createElement("autordle-panel");
    const [root, sheet] = [host.attachShadow({ mode: "closed" }), new CSSStyleSheet()];
    sheet.replaceSync(PANEL_STYLE);
    root.adoptedStyleSheets = [sheet];
    host.inert = true;
    host.style.cssText = `all: initial; position: fixed; inset: 0 0 0 ${share * 100}vw; z-index: 2147483647; pointer-events: none; container-type: size`;
    document.documentElement.append(host);
    document.documentElement.style.setProperty("width", `${share * 100}vw`, "important");
    memory.panel = { host, root, share };
    dispatchEvent(new Event("resize"));
  }
  return memory.panel;
}

function removePanel() {
  if (memory.panel) document.documentElement.style.removeProperty("width");
  memory.panel?.host.remove();
  memory.panel = null;
}

const gameParts = () => (memory.frame?.isConnected ? [memory.frame] : (memory.cells ?? []).filter((cell) => cell.isConnected && cell.ownerDocument === document));

function drawPanel({ facts, share, hidden }) {
  const { host, root } = panelHost(share);
  const covers = gameParts().some((part) => part.getBoundingClientRect().right > share * innerWidth + 1);
  host.style.display = hidden || covers ? "none" : "block";
  const several = facts.boards.length > 1;
  const boards = facts.boards.map(([state, words], at) => {
    const bar = boardBar(facts.bars.find(({ board }) => board === at + 1) ?? { label: "", size: 0 });
    return panelPart("p", "board", several ? `Board ${at + 1}: ${state}` : state, bar, panelPart("small", "", words.join("   ")));
  });
  const heading = [panelPart("h1", "", facts.title || "autordle"), panelPart("small", "", facts.stage)];
  const thought = [
    panelPart("h2", "", facts.choice),
    panelPart("p", "tiles", ...facts.tiles.map(letterTile)),
    panelPart("p", "why", facts.why),
    panelPart("small", "summary", facts.summary),
  ];
  const panel = panelPart("div", "", ...heading, ...thought, ...boards.slice(0, 16), panelPart("p", "doing", facts.doing));
  // Its height in ems. The letters shrink in a low window, so that eight boards still fit.
  panel.style.setProperty("--height", 22 + 4 * Math.min(boards.length, 8));
  root.replaceChildren(panel);
}

// How many times larger the viewport must be for every tile to show beside the panel, with the page scrolled to its top.
function growthForBoards() {
  const parts = gameParts();
  const panes = [...new Set(parts.flatMap((part) => [...ancestorsOf(part)]))].filter((at) => at !== document.documentElement && at.clientHeight > 100);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const bottom = Math.max(0, ...boxes.map((box) => box.bottom));
  const clipping = panes.filter((pane) => pane.scrollHeight > pane.clientHeight + 2 && styleOf(pane).overflowY !== "visible");
  const below = [bottom + scrollY - innerHeight, ...clipping.map((pane) => bottom + pane.scrollTop - pane.getBoundingClientRect().bottom)];
  const beside = Math.max(0, ...boxes.map((box) => box.right + scrollX)) / ((memory.panel?.share ?? 1) * innerWidth);
  return Math.max(1 + Math.max(...below) / innerHeight, beside);
}
