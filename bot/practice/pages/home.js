// Lists this browser's games on the home page: all the unfinished ones, and the last few that ended.

import { make } from "./util.js";

const MOST_FINISHED = 10;

function item({ guesses, listing: { address, title, result } }) {
  const words = guesses.join(" ").toUpperCase() || "No guesses yet";
  return make("a", { href: address }, make("b", {}, title), make("small", {}, result ? `${result}: ${words}` : words));
}

const section = (title, games) => (games.length ? [make("h2", {}, title), ...games.map(item)] : []);

function listGames() {
  const slots = Object.keys(localStorage).filter((key) => key.startsWith("game/"));
  const games = slots.map((slot) => JSON.parse(localStorage.getItem(slot))).filter(({ listing }) => listing);
  games.sort((one, other) => other.listing.played - one.listing.played);
  const [unfinished, finished] = [games.filter(({ listing }) => !listing.result), games.filter(({ listing }) => listing.result)];
  document.querySelector(".saved")?.replaceChildren(...section("Unfinished games", unfinished), ...section("Finished games", finished.slice(0, MOST_FINISHED)));
}

listGames();
for (const type of ["pageshow", "storage"]) addEventListener(type, listGames);
