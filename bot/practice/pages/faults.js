// Ways in which a site changes or misbehaves, to test the bot against: ?faults=renamed,janky&fault_seed=7

import { button, choices, dialog, forbidden, heading, openDialogs } from "./overlays.js";
import { publishers } from "./publishers.js";
import { firstTime, hooks, make, options, report, sleep } from "./util.js";

const chosen = options.get("faults").split(",");
let state = (Number(options.get("fault_seed")) + 1) * 2654435761;
const random = () => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32);
const below = (count) => Math.floor(random() * count);
const scrambled = (text) => `x${[...text].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 99991, 7).toString(36)}`;

const LOOKS = /^(grid|grids|line|cell|example|frame|bar|pad|veil|card|pill|quiet|dismiss|choices|splash|note|result|n\d)$/;
const STATES = /^(past-guess|current-guess|exact-match|word-match)$/;
const PALETTES = {
  dark: { page: "#15171b", ink: "#eceef2", blank: "#15171b", line: "#40444c", key: "#5b606a", g: "#4e8a50", y: "#b09a38", b: "#383b42" },
  contrast: { g: "#f0762f", y: "#79b8f5" },
  pastel: { g: "#a9dcb4", y: "#f3e3a0", b: "#c9ccd2" },
  neon: { page: "#190a33", ink: "#ffffff", blank: "#2a1650", key: "#42297a", g: "oklch(0.75 0.2 150)", y: "#ffb000", b: "#4b5563" },
  exotic: { g: "#8a3ffc", y: "#ee5396" },
};

function rename(keepsClass, keepsAttribute) {
  hooks.attributes = (attributes) => {
    const kept = Object.entries(attributes).filter(([name]) => keepsAttribute(name));
    const classes = attributes.class?.split(" ").map((name) => (keepsClass(name) ? name : scrambled(name)));
    return { ...Object.fromEntries(kept), ...(classes && { class: classes.join(" ") }) };
  };
}

if (chosen.includes("renamed")) rename((name) => LOOKS.test(name), (name) => !/^(id|role|aria-.*|data-(?!leaves).*)$/.test(name));
for (const [name, value] of Object.entries(PALETTES[chosen.find((name) => name in PALETTES)] ?? {})) {
  document.documentElement.style.setProperty(`--${name}`, value);
}

export function standsInFrame() {
  if (!chosen.includes("framed") || window !== top) return false;
  document.body.append(make("iframe", { src: location.href.replace("endless", "").replace("?", "?inner=1&"), style: "border: 0; display: block; width: 100%; height: 100vh" }));
  return true;
}

// Calls `act` once, when the draft of one of the first three turns reaches some length.
function midWord(view, name, act, length = 1 + below(5)) {
  const [turn, press] = [view.game.prefilled.length + below(3), view.press.bind(view)];
  view.press = (key) => {
    press(key);
    if (view.game.guesses.length >= turn && view.game.draft.length >= length && firstTime(name)) {
      report(`fault ${name}`);
      act();
    }
  };
}

const leaves = (label, attributes = {}) => button(label, { "data-leaves": "", ...attributes });

const INTERRUPTIONS = {
  newsletter: () =>
    dialog("newsletter", {}, [leaves("✕", { class: "dismiss" }), ...heading("Never miss a puzzle", "Only $1 a week."), choices(forbidden("Subscribe"), forbidden("Continue"), forbidden("Log in"))]),
  async promotion() {
    const offer = choices(forbidden("Play now"), forbidden("Buy"));
    dialog("promotion", {}, [...heading("Sponsored", "Another game entirely."), offer]);
    await sleep(4000);
    offer.append(leaves("Skip ad"));
  },
  survey: () => dialog("survey", {}, [...heading("How are we doing?", "Only Escape leaves this."), choices(forbidden("Take the survey"))], { escape: true }),
  consent() {
    const answer = (label) => `<button onclick="parent.postMessage('${label}', '*')">${label}</button>`;
    const frame = make("iframe", { sandbox: "allow-scripts", srcdoc: `<p>We value your privacy.</p>${["Accept all", "Reject and subscribe", "Reject all"].map(answer).join("")}` });
    const hidden = leaves("Reject all", { hidden: "" });
    addEventListener("message", ({ data }) => (data === "Reject all" ? hidden.click() : report(`forbidden ${data}`)));
    dialog("consent", {}, [frame, hidden]);
  },
  // A new tab, and a frame in the corner that takes the keys.
  thief() {
    open("/", "_blank");
    const frame = make("iframe", { sandbox: "allow-scripts", srcdoc: "<input autofocus>", style: "position: fixed; right: 0; bottom: 0; width: 200px; height: 60px" });
    document.body.append(frame);
    frame.focus();
  },
  stubborn: () => dialog("stubborn", {}, [...heading("Members only", "There is no way out that a bot may take."), choices(forbidden("Subscribe"), leaves("I insist", { id: "person" }))]),
};

const wrap = (element) => {
  const wrapper = make("section");
  element.replaceWith(wrapper);
  wrapper.append(element);
};

const FAULTS = {
  // The boards can still be found, but what marked a tile's state has changed.
  states(view) {
    const { tile } = view.skin;
    view.skin = { ...view.skin };
    view.skin.tile = (element, facts) => {
      tile(element, facts);
      for (const name of ["data-state", "aria-label"]) element.removeAttribute(name);
      element.className = [...element.classList].map((name) => (STATES.test(name) && name !== "past-guess" ? scrambled(name) : name)).join(" ");
    };
  },
  wrapped: (view) => view.boards.flatMap((board) => board.rows).flatMap((row) => [row.element, ...row.cells]).forEach(wrap),
  shadow(view) {
    const host = make("game-host");
    view.grids.replaceWith(host);
    host.style.display = "contents";
    host.attachShadow({ mode: "open" }).append(make("link", { rel: "stylesheet", href: "/pages/style.css" }), view.grids);
  },
  touching: (view) => view.grids.setAttribute("style", "gap: 0; --gap: 0px; max-width: 760px; margin: 0 auto"),
  slow: (view) => (view.skin = { ...view.skin, stagger: 1200 }),
  // Tiles turn at uneven times, the page freezes now and then, and keys are taken meanwhile.
  janky(view) {
    view.skin = { ...view.skin, stagger: 300 };
    view.deafen = (work) => work;
    view.delayOf = () => {
      const freeze = below(120);
      setTimeout(() => {
        for (const start = performance.now(); performance.now() - start < freeze; );
      }, below(500));
      return below(3000);
    };
  },
  // Typed letters take long to come to rest, and an Enter before then is reported.
  popping(view) {
    const enter = view.enter.bind(view);
    view.skin = { ...view.skin, pop: 3000 };
    view.enter = () => ([...view.turning.values()].includes("pop") && report("hasty"), enter());
  },
  // One tile of the second row never turns, until the page is loaded again.
  stuck(view) {
    if (!firstTime("stuck")) return;
    const tileAt = view.tileAt.bind(view);
    view.tileAt = (board, row, place) => {
      const tile = tileAt(board, row, place);
      return row === 1 && !place && tile.state.length === 1 ? { ...tile, state: "typed" } : tile;
    };
  },
  dropped(view) {
    const press = view.press.bind(view);
    view.press = (key) => random() > 0.15 && press(key);
  },
  reload: (view) => midWord(view, "reload", () => setTimeout(() => location.reload(), below(150))),
  // The test ends the tab's process when it hears of this.
  crash: (view) => midWord(view, "crash", () => {}),
  refusal(view) {
    const { game } = view;
    game.words.delete(localStorage.getItem("refused"));
    const refuse = () => {
      if (game.answers.includes(game.draft)) return;
      localStorage.setItem("refused", game.draft);
      game.words.delete(game.draft);
    };
    midWord(view, "refusal", refuse, 5);
  },
  // Between two of the bot's guesses, somebody plays a word.
  person(view) {
    const [{ game }, enter, turn] = [view, view.enter.bind(view), 1 + below(2)];
    view.enter = async () => {
      await enter();
      if (game.guesses.length < turn || !firstTime("person")) return;
      await sleep(below(300));
      while (view.deaf || openDialogs.size) await sleep(50);
      if (game.over) return;
      game.draft = ["fuzzy", "vivid", "jumbo"].find((word) => !game.guesses.includes(word));
      report(`person ${game.draft}`);
      await enter();
    };
  },
  crowded: () => document.body.append(make("div", { style: "contain: content" }, ...Array.from({ length: 20000 }, () => make("p", {}, ..."abcd".split("").map((text) => make("b", {}, text)))))),
  ...publishers(below),
  ...Object.fromEntries(Object.entries(INTERRUPTIONS).map(([name, act]) => [name, (view) => midWord(view, name, act)])),
};

export function afflict(view) {
  for (const name of chosen) FAULTS[name]?.(view);
  view.drawn.clear();
  view.draw();
}
