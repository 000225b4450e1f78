// Consent dialogs: finding one, and the next step toward refusing it. A vendor's selectors add to the names below.

const ABOUT_CONSENT = /cookie|consent|legitimate interest|personal (data|information)|tracking(?! your (stat|streak|progress))|(information|data) (that )?we collect|your privacy|privacy (preference|setting|choice)/i;
const CONSENT_NAMES = {
  reject: { test: (name) => kindOfLabel(name) === "refuse" },
  save: /^(save|confirm|submit|apply)\b(?!.*\ball\b)|^(accept|allow|agree to) (the |my )?(select|current|chosen)/,
  accept: /^\W*((yes|ok|okay),? )?(i )?(accept|agree|allow|consent)\b(?! (prefer|setting|option|choice))|^(that's ok|yes, i'm happy)\W*$/,
  acknowledge: /^\W*((ok|okay|got it|understood|i understand|acknowledge)\b\W*)+$/,
  manage: /^(manage|customi[sz]e|personali[sz]e|configure|adjust|let me choose)\b|\b(preferences|settings|options|choices|purposes)\W*$/,
  more: /^((learn|read|find out|show) more|more info(rmation)?|(show |see |view )?details)\W*$/,
  tabs: /^legitimate interests?$|^vendor preferences$/,
  object: /^object( (to )?(all|legitimate interests?))?$/,
};
const FOR_ALL = /^\W*(accept|allow|reject|decline|deny|refuse) all\b/;
const CLICK_CONSENTS = /\bby (click|press|select|tapp|choos)ing\b[^.]*\b(accept|agree|consent)/i;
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

const isLinkAway = (control) => !/^(#|javascript:)/.test(control.closest("a[href]")?.getAttribute("href") ?? "#");
const isRefusing = () => performance.now() < memory.refusingUntil;
const readsAsConsent = (box) => floats(box) && isAboutConsent(box);

// Preferences may never mention cookies. They are then known by their buttons, or by having just been asked for.
function isAboutConsent(box) {
  if (ABOUT_CONSENT.test(proseOf(box))) return true;
  const parts = everything(box, 2000);
  const names = parts.filter((at) => isButton(at) && isShown(at)).flatMap(nameOf);
  const has = (pattern) => names.some((name) => pattern.test(name));
  const inputs = parts.filter((at) => at.matches(`${SWITCHES}, textarea, input:not([type=hidden], [type=button], [type=submit])`));
  const onlySwitches = inputs.length > 0 && inputs.every((at) => at.matches(SWITCHES));
  return has(FOR_ALL) || (onlySwitches && has(CONSENT_NAMES.save) && (isRefusing() || has(CONSENT_NAMES.reject)));
}

// What a control of a consent dialog does, if it may be clicked at all.
function roleOf(control, vendor) {
  const names = nameOf(control);
  if (control.disabled || control.matches(SWITCHES) || isLinkAway(control)) return undefined;
  if (matches(control, vendor.never) || kindOf(control) === "never") return undefined;
  const roles = Object.keys(CONSENT_NAMES);
  const named = (role) => names.some((name) => name.length <= 60 && CONSENT_NAMES[role].test(name));
  // A control that says "accept" is never taken for anything else on a selector's word.
  if (named("accept") && !named("reject") && !named("save")) return "accept";
  if (named("acknowledge")) return matches(control, vendor.accept) ? "accept" : "acknowledge";
  return (named("reject") && "reject") || roles.find((role) => matches(control, vendor[role])) || roles.find(named);
}

function dialogIn(box, vendor) {
  const selected = Object.keys(CONSENT_NAMES).map((role) => vendor[role]);
  const pressable = (at) => isButton(at) || selected.some((selector) => matches(at, selector)) || (!at.childElementCount && isControl(at) && !at.closest("button, a, label"));
  const controls = everything(box, 20000).filter(pressable).map((control) => ({ control, role: roleOf(control, vendor) }));
  const all = (role) => controls.filter((at) => at.role === role).map((at) => at.control);
  return { box, vendor, all, shown: (...roles) => roles.flatMap(all).filter(isShown) };
}

// "Learn more" often leads to the preferences, but says so only beside a button that agrees.
const waysToPreferences = (dialog) => dialog.shown("manage", ...(dialog.shown("accept", "acknowledge").length ? ["more"] : []));
const waysToRefuse = (dialog) => [...dialog.shown("reject", "save"), ...waysToPreferences(dialog)];

// Whether a dialog only informs: its OK is no consent, and it offers nothing else but links and a way to close it.
function offersNoChoice(dialog) {
  const { box, vendor, shown } = dialog;
  const [ok] = shown("acknowledge");
  if (!ok || shown("accept").length || waysToRefuse(dialog).length || switchesAllowing(dialog).toggles.length) return false;
  if (matches(ok, vendor.acknowledge)) return true;
  const isChoice = (control) => kindOf(control) === "never" || !(isLinkAway(control) || kindOf(control) === "close");
  return !CLICK_CONSENTS.test(proseOf(box)) && !everything(box, 2000).some((at) => !isWithin(at, ok) && isButton(at) && isShown(at) && isChoice(at));
}

// The consent dialog on top. With `whole`, this document is in a frame and may be nothing else.
function consentDialog(whole) {
  const offers = (dialog) => dialog.shown("reject", "save", "accept", "acknowledge", "manage");
  const known = Object.values(settings.vendors).flatMap((vendor) => findAll(vendor.dialog).filter(isShown).map((box) => dialogIn(box, vendor)));
  const onTop = (dialogs) => dialogs.find((dialog) => dialog.shown("save").some(isReachable)) ?? dialogs.find((dialog) => offers(dialog).some(isReachable));
  if (onTop(known)) return onTop(known);
  const game = gameElement();
  const boxes = new Set();
  for (const control of everything(document, 20000).filter((at) => isButton(at) && isShown(at) && roleOf(at, {}))) {
    const around = [...ancestorsOf(control)].filter((box) => !(game && isWithin(game, box)));
    const isPanel = (box) => floats(box) || (game && styleOf(box).position === "absolute") || (whole && box === document.body);
    boxes.add(around.find((box) => isPanel(box) && isAboutConsent(box)));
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
  const box = [...ancestorsOf(middle)].some(floats) && consentDialog(false)?.box;
  return box && blocks(box) ? box : undefined;
}

// Whether Escape could throw away a chance to refuse.
function canRefuse() {
  const dialog = consentDialog(false);
  return Boolean(dialog && blocks(dialog.box) && waysToRefuse(dialog).length);
}

const isMereNotice = (box) => /cookie/i.test(box.textContent) && !blocks(box);

// Whether a site's own rule may click a control. Whatever its selector, it never agrees, and where there is a way
// to refuse it does nothing else: OK, a cross and the veil may all save the defaults.
function ruleMayClick(control) {
  const top = topmostAt(control);
  const pressed = [...ancestorsOf(isWithin(top, control) ? top : control)];
  const dialog = consentDialog(false);
  const does = (...roles) => dialog.shown(...roles).some((at) => pressed.includes(at));
  if (dialog && does("reject")) return !dialog.shown("save").length; // In the preferences, it may only turn switches.
  if (isRefusing() && pressed.some(readsAsConsent)) return false; // The preferences may still be loading.
  if (!dialog || !(pressed.includes(dialog.box) || blocks(dialog.box))) return true;
  return offersNoChoice(dialog) || !(waysToRefuse(dialog).length || does("accept", "acknowledge"));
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
  return listed || performance.now() - (progress.emptySince ??= performance.now()) > EMPTY_PANEL_MS ? press("save", dialog.shown("save")) : ["wait"];
}

// The frames that float over the page and may be a consent dialog.
function floatingFrames() {
  const game = gameElement();
  const frames = everything(document, 20000).filter((at) => at.matches("iframe") && at !== game && at.contentDocument !== game?.ownerDocument);
  return frames.filter((frame) => isReachable(frame) && [...ancestorsOf(frame)].some((box) => floats(box) && !(game && isWithin(game, box)))).slice(0, 4);
}

// One step toward refusing, or with `agree` the click that consents or acknowledges. With no dialog here, the frames
// that may be one.
function consentStep({ whole, mayOpen, agree }) {
  const dialog = consentDialog(whole);
  const frames = whole ? [] : floatingFrames().map((frame) => ({ path: pathTo(frame), host: hostOf(frame), blocks: blocks(frame) }));
  if (!dialog) return { frames };
  if (memory.consent?.box !== dialog.box || memory.consent.saved) {
    memory.consent = { box: dialog.box, done: new WeakSet(), tabs: new Set(), clicks: new WeakMap(), left: Infinity, fruitless: 0 };
  }
  const progress = memory.consent;
  const press = (role, controls, most = Infinity) => {
    const clicks = (control) => progress.clicks.get(control) ?? 0;
    const control = controls.filter((at) => clicks(at) < most).sort((a, b) => clicks(a) - clicks(b)).find(click);
    if (control) progress.clicks.set(control, clicks(control) + 1);
    return control && [role, nameOf(control)[0] ?? role];
  };
  const [blocking, preferences] = [whole || blocks(dialog.box), dialog.shown("save").length > 0];
  const loading = everything(dialog.box, 2000).some((at) => at.matches("[aria-busy=true], [role=progressbar], [class*=spinner i]") && isShown(at));
  const agreeing = dialog.shown("accept", "acknowledge");
  // With no board yet, a mere bar may lie over the button that starts the game.
  const inTheWay = blocking || (!gameElement() && (preferences || agreeing.length > 0));
  const refuse = () => {
    const rejected = press("reject", dialog.shown("reject").filter((at) => at.ariaPressed !== "true"), preferences ? 1 : 3);
    progress.switched ||= Boolean(rejected);
    if (rejected || !inTheWay || loading) return rejected;
    return preferences ? refuseInPreferences(dialog, press, progress) : mayOpen && press("manage", waysToPreferences(dialog));
  };
  const [step, clicked] = (agree ? press("accept", agreeing) : refuse()) || [];
  progress.saved = step === "save";
  if (step === "manage" || (step && preferences)) memory.refusingUntil = progress.saved ? 0 : performance.now() + 10000;
  const asks = !loading && (preferences || agreeing.length > 0);
  const notice = inTheWay && !loading && offersNoChoice(dialog);
  return { found: true, frames, step, clicked, blocks: blocking || notice, preferences, asks, notice };
}
