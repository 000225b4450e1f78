// What a later look could not tell about an Enter: a brief message, a request that saves the game, and what was there before.

const MESSAGE_POLL_MS = 25;
const MESSAGE_WATCH_MS = 3000;

// The text of the page's message, such as "Not in word list". `find` gives the elements that may hold one.
// A message that came and went since the last key counts too.
function messageIn(find) {
  memory.readMessage = () => find().filter(isShown).map((note) => note.textContent.trim()).join(" ").slice(0, 200);
  return memory.readMessage() || memory.caughtMessage || "";
}

// On a busy machine a message can vanish between two looks, so the page itself watches for it.
function watchForAMessage() {
  const before = memory.readMessage?.();
  const timer = setInterval(() => {
    const now = memory.readMessage?.();
    if (now && now !== before) memory.caughtMessage = now;
  }, MESSAGE_POLL_MS);
  setTimeout(() => clearInterval(timer), MESSAGE_WATCH_MS);
  return timer;
}

const domainOf = (address) => new URL(address).hostname.split(".").slice(-2).join(".");

// Notes when the latest completed request to the page's own site began.
function watchRequests() {
  const observer = new PerformanceObserver((entries) => {
    for (const { initiatorType, name, startTime } of entries.getEntries()) {
      const mayBeASave = ["fetch", "xmlhttprequest"].includes(initiatorType) && domainOf(name) === domainOf(location.href);
      if (mayBeASave) memory.requestedAt = Math.max(startTime, memory.requestedAt ?? 0);
    }
  });
  observer.observe({ type: "resource" });
  return observer;
}

// Whether the page has called its server during the game, and has completed no such call since the last Enter.
const mayBeSaving = () => memory.requestedAt < memory.enteredAt;

// In a game that takes its words apart from the boards, the first word played shows where those are. A sample may spell
// that word already, so the places that do are noted before it is entered.
function notePlacesThatSpellTheDraft() {
  const draft = memory.box?.value.toLowerCase() ?? lettersOf(memory.line).slice(-5);
  const places = (memory.spelledBefore ??= new Map());
  if (draft.length !== 5 || memory.landed || places.has(draft)) return;
  places.set(draft, new WeakSet(runsSpelling(draft).map(([{ element }]) => element)));
}

// This must be called just before each key.
function beforeKey(isEnter) {
  lookBehindAlerts();
  clearInterval(memory.messageTimer);
  memory.caughtMessage = null;
  if (!isEnter) return;
  notePlacesThatSpellTheDraft();
  memory.enteredAt = performance.now();
  memory.requestObserver ??= watchRequests();
  memory.messageTimer = watchForAMessage();
}
