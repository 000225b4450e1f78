// Some games announce their end in an alert box, and clear the boards the moment that it closes.
// A person sees the tiles behind that box, and so does the bot: it looks at them as the box opens.

const ALERT_MILLISECONDS = 1500;

function lookBehindAlerts() {
  memory.behindAlert = null;
  if (!memory.geometry || memory.watchesAlerts) return;
  memory.watchesAlerts = true;
  const open = window.alert.bind(window);
  window.alert = (text) => {
    // Tiles that have only begun to turn would come to rest behind the box.
    for (const animation of document.getAnimations()) if (animation.effect?.getComputedTiming().endTime < 20000) animation.finish();
    memory.behindAlert = { grids: readVisually(null, memory.geometry).grids, text: String(text).slice(0, 200), at: performance.now() };
    open(text);
  };
}

// A look, with the words of any alert since the last key, and with its tiles if the page has cleared them since.
function withAlert(look, geometry) {
  memory.geometry = geometry?.pitch ? geometry : null;
  const seen = memory.behindAlert;
  if (!seen) return look;
  const fullRows = (grids) => grids.flat().filter((row) => row.length && row.every(([letter]) => letter !== " ")).length;
  const cleared = !fullRows(look.grids) && fullRows(seen.grids) > seen.grids.length;
  if (cleared) return { ...look, grids: seen.grids, moving: false };
  return performance.now() - seen.at < ALERT_MILLISECONDS ? { ...look, message: seen.text } : look;
}
