// Starts the game that the address names: /wordle/..., /quordle/... or /octordle/...

import { make } from "./util.js";
import { View } from "./view.js";

const [, name, ...route] = location.pathname.split("/");
const site = await import(`./${name}.js`);

function show(game) {
  const view = new View(game, site.skin);
  document.body.prepend(view.element);
  return view;
}

try {
  await site.start(route.join("/"), show);
} catch (error) {
  document.body.replaceChildren(make("main", { class: "splash" }, make("h1", {}, "No puzzle"), make("p", {}, error.message)));
}
