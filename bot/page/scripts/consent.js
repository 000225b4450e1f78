// Consent dialogs: finding one, and the next step toward refusing it. A vendor's selectors add to the names below.
/* global memory, everything, ancestorsOf, findAll, matches, styleOf, isShown, isWithin, topmostAt, click */
/* global NEVER, WAYS_OUT, nameOf, isControl, floats, cover, gameElement, hostOf, pathTo */
/* exported consentStep, consentWall, canRefuse, isMereNotice, ruleMayClick */

const ABOUT_CONSENT = /cookie|consent|legitimate interest|personal (data|information)|tracking|your privacy|privacy (preference|setting|choice)/i;
const CONSENT_NAMES = {
  reject: WAYS_OUT[0],
  save: /^(save|confirm|submit|apply)\b(?!.*\ball\b)|^(accept|allow|agree to) (the |my )?(select|current|chosen)/,
  accept: /^(yes,? )?(i )?(accept|agree|allow|consent)\b(?! (prefer|setting|option|choice))|^(ok|okay|got it|i understand|yes, i'm happy)\W*$/,
  manage: /^(manage|customi[sz]e|configure|adjust|let me choose)\b|\b(preferences|settings|options|choices|purposes)\W*$/,
  tabs: /^legitimate interests?$|^vendor preferences$/,
  object: /^object( (to )?(all|legitimate interests?))?$/,
};
const SWITCHES = "input[type=checkbox], [role=switch], [role=checkbox]";
const NEEDED = /^\W*(strictly |technically )?(necessary|essential|required)|always (active|on)/i;
const OPTS_OUT = /^\W*(do not|don.t) (sell|share)|^\W*(opt.?out|object)\b/i;
const FRUITLESS_ROUNDS = 3;
const EMPTY_PANEL_MS = 4000;

const isButton = (element) => element.matches("button, a, [role=button], [role=tab], input[type=button], input[type=submit]");
const isReachable = (element) => isShown(element) && isWithin(topmostAt(element), element);

// The text that is not a control's, so that a link to a cookie policy does not make a dialog one about consent.
function proseOf(box) {
  const parts = [box, ...everything(box, 2000)].filter((at) => !at.closest("button, a, script, style") && isShown(at));
  return parts.flatMap((at) => [...at.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data)).join(" ");
}

// What a control of a consent dialog does, if it may be clicked at all.
function roleOf(control, vendor) {
  const names = nameOf(control);
  const link = control.closest("a[href]")?.getAttribute("href");
  if (control.disabled || control.matches(SWITCHES) || (link && !/^(#|javascript:)/.test(link))) return undefined;
  if (matches(control, vendor.never) || names.some((name) => NEVER.test(name))) return undefined;
  const roles = Object.keys(CONSENT_NAMES);
  const named = (role) => names.some((name) => name.length <= 60 && CONSENT_NAMES[role].test(name));
  // A control that says "accept" is never taken for anything else on a selector's word.
  if (named("accept") && !named("reject") && !named("save")) return "accept";
  return (named("reject") && "reject") || roles.find((role) => matches(control, vendor[role])) || roles.find(named);
}

function dialogIn(box, vendor) {
  const selected = Object.keys(CONSENT_NAMES).map((role) => vendor[role]);
  const pressable = (at) => isButton(at) || selected.some((selector) => matches(at, selector)) || (!at.childElementCount && isControl(at) && !at.closest("button, a, label"));
  const controls = everything(box, 20000).filter(pressable).map((control) => ({ control, role: roleOf(control, vendor) }));
  const all = (role) => controls.filter((at) => at.role === role).map((at) => at.control);
  return { box, vendor, all, shown: (role) => all(role).filter(isShown) };
}

// The consent dialog on top. With `whole`, this document is in a frame and may be nothing else.
function consentDialog(vendors, whole) {
  const offers = (dialog) => ["reject", "save", "accept", "manage"].flatMap(dialog.shown);
  const known = Object.values(vendors).flatMap((vendor) => findAll(vendor.dialog).filter(isShown).map((box) => dialogIn(box, vendor)));
  const onTop = (dialogs) => dialogs.find((dialog) => dialog.shown("save").some(isReachable)) ?? dialogs.find((dialog) => offers(dialog).some(isReachable));
  if (onTop(known)) return onTop(known);
  const game = gameElement();
  const boxes = new Set();
  for (const control of everything(document, 20000).filter((at) => isButton(at) && isShown(at) && roleOf(at, {}))) {
    const around = [...ancestorsOf(control)].filter((box) => !(game && isWithin(game, box)));
    const isPanel = (box) => floats(box) || (game && styleOf(box).position === "absolute") || (whole && box === document.body);
    boxes.add(around.find((box) => isPanel(box) && ABOUT_CONSENT.test(proseOf(box))));
  }
  boxes.delete(undefined);
  return onTop([...boxes].map((box) => dialogIn(box, {})));
}

// Whether a dialog keeps a person from the game, by itself or by a veil over the page. A mere notice does not.
function blocks(box) {
  const game = gameElement();
  const veil = game && cover();
  if (game && !veil) return Boolean(game.closest("[inert]"));
  const hit = game ? veil : document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  if (!hit || isWithin(hit, box) || (game && isWithin(box, hit))) return Boolean(hit);
  const { backgroundColor, backdropFilter } = styleOf(hit);
  const sheer = /^rgba/.test(backgroundColor) || backdropFilter !== "none" || styleOf(hit).opacity < 1;
  const bare = !hit.innerText?.replace(box.innerText, "").trim() && !hit.matches("iframe, canvas");
  return floats(hit) && bare && (isWithin(box, hit) || (sheer && !hit.childElementCount));
}

// The consent dialog that stands before a page which shows no board yet.
function consentWall() {
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  const box = [...ancestorsOf(middle)].some(floats) && consentDialog({}, false)?.box;
  return box && blocks(box) ? box : undefined;
}

function canRefuse() {
  const dialog = consentDialog({}, false);
  return Boolean(dialog) && blocks(dialog.box) && ["reject", "manage", "save"].flatMap(dialog.shown).length > 0;
}

const isMereNotice = (box) => /cookie/i.test(box.textContent) && !blocks(box);

// A rule for any "Close" button must not shut the preferences that have just been opened.
function isInPreferences(control) {
  return performance.now() < memory.refusingUntil && [...ancestorsOf(control)].some((box) => floats(box) && ABOUT_CONSENT.test(proseOf(box)));
}

// Whether a site's own rule may click a control. Whatever its selector, it leaves a consent dialog to `consentStep`.
function ruleMayClick(control) {
  if (isInPreferences(control)) return false;
  const dialog = consentDialog(memory.vendors, false);
  return !dialog || !isWithin(control, dialog.box) || roleOf(control, dialog.vendor) === "reject";
}

// The switches that still allow something optional, those in folded sections included.
function switchesAllowing({ box, vendor }) {
  const labelOf = (toggle) => {
    const named = toggle.getRootNode().getElementById(toggle.getAttribute("aria-labelledby"));
    return [toggle.ariaLabel, ...[named, ...(toggle.labels ?? []), toggle].map((at) => at?.textContent)].find((text) => text?.trim()) ?? "";
  };
  const allows = (toggle) => {
    if (toggle.disabled || toggle.ariaDisabled === "true" || matches(toggle, vendor.never)) return false;
    if (matches(toggle, vendor.allowing)) return true;
    if (!toggle.matches(SWITCHES) || toggle.querySelector(SWITCHES) || NEEDED.test(labelOf(toggle))) return false;
    const on = toggle.matches("input") ? toggle.checked : /true|mixed/.test(toggle.ariaChecked);
    return on !== OPTS_OUT.test(labelOf(toggle));
  };
  return { toggles: everything(box).filter(allows), allows };
}

// Takes one step in the preferences, and gives it as [what it was, what was clicked]; or nothing if they cannot refuse.
function refuseInPreferences(dialog, press, progress) {
  const objections = dialog.all("object").filter((control) => !progress.done.has(control));
  for (const control of objections) {
    progress.done.add(control);
    control.click();
  }
  if (objections.length) return ["switch", "object"];
  const { toggles, allows } = switchesAllowing(dialog);
  if (toggles.length) {
    progress.fruitless = toggles.length < progress.left ? 0 : progress.fruitless + 1;
    [progress.left, progress.switched] = [toggles.length, true];
    if (progress.fruitless >= FRUITLESS_ROUNDS) return undefined;
    // One switch may turn others, and a click on those would turn them on again.
    for (const toggle of toggles) if (toggle.isConnected && allows(toggle)) toggle.click();
    return ["switch", `${toggles.length} switch(es) off`];
  }
  progress.left = Infinity;
  const tab = dialog.shown("tabs").find((control) => !progress.tabs.has(nameOf(control)[0]) && click(control));
  if (tab) {
    progress.tabs.add(nameOf(tab)[0]);
    return ["tabs", nameOf(tab)[0]];
  }
  // The button that saves may be drawn before the purposes.
  const listed = findAll(SWITCHES, dialog.box).length > 0 || progress.switched;
  return listed || performance.now() - (progress.emptySince ??= performance.now()) > EMPTY_PANEL_MS ? press("save") : ["wait"];
}

// The frames that float over the page and may be a consent dialog.
function floatingFrames() {
  const game = gameElement();
  const frames = everything(document, 20000).filter((at) => at.matches("iframe") && at !== game && at.contentDocument !== game?.ownerDocument);
  return frames.filter((frame) => isReachable(frame) && [...ancestorsOf(frame)].some((box) => floats(box) && !(game && isWithin(game, box)))).slice(0, 4);
}

// One step toward refusing, or with `agree` the click that consents. With no dialog here, the frames that may be one.
function consentStep({ vendors, whole, mayOpen, agree }) {
  const dialog = consentDialog(vendors, whole);
  const frames = whole ? [] : floatingFrames().map((frame) => ({ path: pathTo(frame), host: hostOf(frame), blocks: blocks(frame) }));
  if (!dialog) return { frames };
  if (memory.consent?.box !== dialog.box || memory.consent.saved) {
    memory.consent = { box: dialog.box, done: new WeakSet(), tabs: new Set(), clicks: new WeakMap(), left: Infinity, fruitless: 0 };
  }
  const progress = memory.consent;
  const press = (role, most = Infinity) => {
    const control = dialog.shown(role).find((at) => (progress.clicks.get(at) ?? 0) < most && click(at));
    if (control) progress.clicks.set(control, (progress.clicks.get(control) ?? 0) + 1);
    return control && [role, nameOf(control)[0] ?? role];
  };
  const [blocking, preferences] = [whole || blocks(dialog.box), dialog.shown("save").length > 0];
  const loading = everything(dialog.box, 2000).some((at) => at.matches("[aria-busy=true], [role=progressbar], [class*=spinner i]") && isShown(at));
  const refuse = () => press("reject", preferences ? 1 : 3) ?? (!blocking || loading ? undefined : preferences ? refuseInPreferences(dialog, press, progress) : mayOpen && press("manage"));
  const [step, clicked] = (agree ? press("accept") : refuse()) || [];
  progress.saved = step === "save";
  if (step === "manage" || (step && preferences)) memory.refusingUntil = performance.now() + 10000;
  const asks = !loading && (preferences || dialog.shown("accept").length > 0);
  return { found: true, frames, step, clicked, blocks: blocking, preferences, asks };
}
