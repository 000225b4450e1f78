// Which puzzle an address names. Every game has an address of its own, so tabs, reloads and Back never swap games.

import { localDate, options } from "./util.js";

const randomSeed = () => String(Math.floor(Math.random() * 1e9));

// Returns this page's address with some switches changed. A switch whose value is null is left out.
function addressWith(changes, path = location.pathname) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return `${path}?${query}${location.hash}`;
}

// Practice games come in numbered rounds of one seed. Where the address gives none, this browser's own seed is used.
function ownSeed() {
  if (!localStorage.getItem("shuffle")) localStorage.setItem("shuffle", randomSeed());
  return localStorage.getItem("shuffle");
}

// Asks the server for a puzzle, and adds its title, its address and the `slot` in which its game is saved.
async function fetchPuzzle(asked, pinned = {}) {
  const query = { date: localDate(), ...asked, ...pinned };
  const puzzle = await (await fetch(`/puzzle?${new URLSearchParams(query)}`)).json();
  if (puzzle.error) throw new Error(puzzle.error);
  const [isChosen, isDated] = [Boolean(asked.seed || asked.answers), Boolean(asked.date || asked.number)];
  // A puzzle chosen by its seed or its answers is the same on every day, unless the address names one.
  const slot = ["game", asked.game, asked.mode, isChosen && !isDated ? null : puzzle.number, pinned.round, ...puzzle.answers].join("/");
  const isStandIn = Boolean(asked.answers) && isDated;
  const isExtra = isChosen && !isStandIn;
  const address = addressWith(puzzle.number === null || isChosen || isDated ? pinned : { date: query.date });
  return { ...puzzle, slot, address, ...(puzzle.number !== null && { isStandIn, isExtra }) };
}

// With no round in the address, a seed or some answers name their first round, and an address with neither names
// the latest round of this browser's own seed.
async function fetchRound(asked) {
  const latest = localStorage.getItem(`round/${asked.game}`) ?? "0";
  if (!asked.seed && !asked.answers) return fetchPuzzle(asked, { seed: ownSeed(), round: asked.round ?? latest });
  if (!asked.round && latest !== "0") {
    // Earlier versions wrote no listing, and saved a game under the browser's latest round whatever its seed.
    const puzzle = await fetchPuzzle(asked, { round: latest });
    const saved = JSON.parse(localStorage.getItem(puzzle.slot));
    if (saved && !saved.listing) return puzzle;
  }
  return fetchPuzzle(asked, { round: asked.round ?? "0" });
}

// Returns the puzzle that the address names. `route` holds the date or number that its path gives, if any.
export async function puzzleHere(game, mode, route) {
  const asked = { ...route, ...Object.fromEntries([...options].filter(([, value]) => value)), game, mode };
  if (mode !== "practice") return fetchPuzzle(asked);
  const puzzle = await fetchRound(asked);
  history.replaceState(null, "", puzzle.address);
  return puzzle;
}

// Goes to a game that no tab has opened: a new round in Practice, and an extra game in any other mode.
export function dealAnother({ name, mode }) {
  if (mode !== "practice") {
    const undated = location.pathname.replace(/\/\d[\d-]*\/?$/, "/");
    return location.assign(addressWith({ seed: randomSeed(), answers: null, prefilled: null, date: null, number: null }, undated));
  }
  const here = new URLSearchParams(location.search);
  const used = [here.get("round"), localStorage.getItem(`round/${name}`), localStorage.getItem(`dealt/${name}`)];
  const round = Math.max(...used.map((text) => parseInt(text) || 0)) + 1;
  localStorage.setItem(`dealt/${name}`, round);
  if (here.get("seed") === ownSeed()) localStorage.setItem(`round/${name}`, round);
  location.assign(addressWith({ round }));
}
