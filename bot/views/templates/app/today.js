// The Today screen: starting, following and stopping the bot's runs, and taking a screenshot to its game.

import { make, pause, request } from "./common.js";
import { takeScreenshots } from "./drafts.js";

const cards = [...document.querySelectorAll(".puzzle")].filter((card) => card.querySelector("[data-run]"));
const buttonOf = (card, action) => card.querySelector(`[data-run=${action}]`);
const isRunning = (card) => !buttonOf(card, "stop").hidden;
let isFollowing = false;

function reloadWhenFree() {
  const dialog = document.querySelector("dialog");
  if (dialog.open || document.querySelector(".busy")) setTimeout(reloadWhenFree, 500);
  else location.reload();
}

function showRuns(runs) {
  for (const card of cards) {
    const run = runs[card.id];
    if (isRunning(card) && !run) reloadWhenFree();
    const hadFocus = document.activeElement.dataset.run && card.contains(document.activeElement);
    buttonOf(card, "start").hidden = Boolean(run?.active);
    buttonOf(card, "stop").hidden = !run?.active;
    if (hadFocus) buttonOf(card, run?.active ? "stop" : "start").focus({ preventScroll: true });
    const place = card.querySelector(".run");
    const fresh = make("div", { innerHTML: run?.html ?? "" });
    if (place.innerHTML !== fresh.innerHTML) place.innerHTML = fresh.innerHTML;
  }
}

async function follow() {
  if (isFollowing) return;
  isFollowing = true;
  for (await pause(); cards.some(isRunning); await pause()) {
    const reply = await request("/runs", null, cards.find(isRunning).querySelector(".messages"));
    if (reply.ok) showRuns(reply.runs);
  }
  isFollowing = false;
}

for (const card of cards) {
  card.addEventListener("click", async ({ target }) => {
    if (!target.dataset.run) return;
    const { name: game, mode } = card.dataset;
    const reply = await request(`/runs/${target.dataset.run}`, { game, mode }, card.querySelector(".messages"));
    if (reply.ok) showRuns(reply.runs);
    follow();
  });
}

takeScreenshots();

// A phone keeps this screen open for days, so it is loaded again when it comes back into view after a while.
const STALE_MILLISECONDS = 10 * 60 * 1000;
const loaded = Date.now();
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && Date.now() - loaded > STALE_MILLISECONDS) setTimeout(reloadWhenFree, 1000);
});
follow();
