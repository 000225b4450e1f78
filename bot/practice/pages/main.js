// Starts the game that the address names: /wordle/..., /quordle/... or /octordle/...

import { button, choices, dialog, heading, homeLink } from "./overlays.js";
import { make, options, report } from "./util.js";
import { View } from "./view.js";

const [, name, ...route] = location.pathname.split("/");
const site = await import(`./${name}.js`);
const faults = options.has("faults") ? await import("./faults.js") : null;

function show(game) {
  const view = new View(game, site.skin);
  document.body.prepend(view.element);
  faults?.afflict(view);
  view.onResize();
  return view;
}

// ?wall=check or ?wall=login stands in for something that only a person may pass.
function wall(kind) {
  const text = kind === "login" ? "Log in to continue" : "Verify you are human";
  const pass = button("I am here", { id: "person", "data-leaves": "", onclick: () => report("wall passed") });
  return dialog("wall", {}, [...heading(text, "The bot must leave this to you."), choices(pass)]);
}

try {
  if (options.has("wall")) await wall(options.get("wall"));
  if (!faults?.standsInFrame()) await site.start(route.join("/"), show);
} catch (error) {
  document.body.replaceChildren(make("main", { class: "splash" }, make("h1", {}, "No puzzle"), make("p", {}, error.message), choices(homeLink())));
}
