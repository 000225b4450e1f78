// A publisher's page. `game` is the address of a frame to hold, and `wall` names a consent dialog to put over it.
// The dialogs have their vendors' ids and classes, and German buttons where only those should tell them apart.
// What the visitor decides is appended to the top page's `decisions`.

const query = new URLSearchParams(location.search);
const button = (does, marks, name) => `<button data-does="${does}" ${marks}>${name}</button>`;
const box = (marks = "") => `<label><input type="checkbox" checked data-optional ${marks}>Werbung</label>`;
const toggle = '<button role="switch" aria-checked="true" data-optional data-does="toggle">Messung</button>';
const PROSE = "<p>We and our partners use cookies.</p>";
const NECESSARY = '<label><input type="checkbox" checked disabled>Strictly necessary</label>';
const ACCEPT = button("accept", "", "Accept");
const MANAGE = button("manage", "", "Manage preferences");
const OK = button("acknowledge", "", "OK");
const CLOSE = button("close", 'aria-label="Close"', "×");
const FIDES_OK = button("acknowledge", 'class="fides-acknowledge-button"', "Gut");
const FIDES_BANNER = [CLOSE, FIDES_OK, button("manage", 'class="fides-manage-preferences-button"', "Mehr")];
const SAVE = button("save", "", "Save choices");
const panel = (marks, ...parts) => `<div class="veil"></div><div ${marks}><div class="panel">${PROSE}${parts.join("")}</div></div>`;
const frame = (wall) => `<div id="sp_message_container_1" class="veil"><iframe class="whole" sandbox="allow-scripts" src="?wall=${wall}"></iframe></div>`;

// Each is a first screen, the preferences, and what their second tab adds.
const WALLS = {
  onetrust: [
    panel('id="onetrust-banner-sdk"', button("accept", 'id="onetrust-accept-btn-handler"', "Ja"), button("manage", 'id="onetrust-pc-btn-handler"', "Mehr")),
    panel('id="onetrust-pc-sdk"', NECESSARY, box('class="category-switch-handler"'), `<div hidden>${button("object", 'class="ot-obj-leg-btn-handler" data-optional', "Nein")}</div>`, button("save", 'class="save-preference-btn-handler"', "Fertig")),
  ],
  sourcepoint: [frame("notice"), frame("manager")],
  notice: [panel('class="message-container"', button("accept", 'class="sp_choice_type_11"', "Ja"), button("pay", 'class="sp_choice_type_9"', "Reject"), button("replace", 'class="sp_choice_type_12"', "Mehr"))],
  manager: [
    panel('class="message-container"', toggle, '<div class="pm-type-toggle"><div data-does="tab" data-optional>Interesse</div></div>', button("save", 'class="sp_choice_type_SAVE_AND_EXIT"', "Fertig")),
    "",
    toggle,
  ],
  fides: [
    panel('id="fides-banner"', button("accept", 'class="fides-accept-all-button"', "Ja"), button("manage", 'class="fides-manage-preferences-button"', "Mehr")),
    panel('class="fides-modal-content"', box('class="fides-toggle-input" role="switch"'), button("save", 'class="fides-save-button"', "Fertig")),
  ],
  "fides-ok": [
    panel('id="fides-banner"', ...FIDES_BANNER),
    panel('class="fides-modal-content"', box('class="fides-toggle-input" role="switch"'), button("save", 'class="fides-save-button"', "Fertig")),
  ],
  "fides-notice": [panel('id="fides-banner"', ...FIDES_BANNER.slice(1)), panel('class="fides-modal-content"', NECESSARY, FIDES_OK)],
  didomi: [
    panel('id="didomi-popup"', button("accept", 'id="didomi-notice-agree-button"', "Ja"), button("manage", 'id="didomi-notice-learn-more-button"', "Mehr")),
    panel('id="didomi-consent-popup"', `<div>${button("object", 'class="didomi-components-radio__option--unselected" data-optional', "Nein")}</div>`, `<div class="didomi-consent-popup-actions">${button("save", "", "Fertig")}</div>`),
  ],
  "didomi-link": [panel('id="didomi-popup"', button("accept", 'id="didomi-notice-agree-button"', "Ja"), '<span class="didomi-continue-without-agreeing" data-does="save">Ohne</span>')],
  personalize: [panel("", button("accept", "", "✓ OK, accept all"), button("manage", "", "Personalize")), panel("", box(), SAVE)],
  "learn-more": [panel("", CLOSE, OK, button("manage", "", "Learn more")), panel("", box(), SAVE)],
  wordless: [`<div class="panel">${box()}${button("clear", "", "Decline")}${SAVE}</div>`],
  "only-notice": [panel("", '<a href="/policy">Learn more</a>', OK)],
  "only-accept": [panel("", ACCEPT)],
  "ok-agrees": [panel("", "<p>By clicking OK you agree to them.</p>", OK)],
  "ok-or-pay": [panel("", OK, button("pay", "", "Subscribe"))],
  quantcast: [
    panel('id="qc-cmp2-ui"', `<div class="qc-cmp2-summary-buttons">${button("manage", 'mode="secondary"', "Mehr")}${button("accept", 'mode="primary"', "Ja")}</div>`),
    panel('id="qc-cmp2-ui"', toggle, `<div class="qc-cmp2-footer-links">${button("tab", "data-optional", "Interesse")}</div><div class="qc-cmp2-buttons-desktop">${button("save", 'mode="primary"', "Fertig")}</div>`),
    toggle,
  ],
  google: [
    panel('class="fc-consent-root"', button("accept", 'class="fc-cta-consent"', "Ja"), button("manage", 'class="fc-cta-manage-options"', "Mehr")),
    panel('class="fc-consent-root"', box('class="fc-preference-consent"'), `<div hidden>${box('class="fc-preference-legitimate-interest"')}</div>`, button("save", 'class="fc-confirm-choices"', "Fertig")),
  ],
  unknown: [
    panel('id="user-consent"', ACCEPT, MANAGE),
    panel("", CLOSE, NECESSARY, box(), '<label><input type="checkbox" data-protects>Do not sell my data</label>', button("tab", "data-optional", "Legitimate interest"), ACCEPT, SAVE),
    box(),
  ],
  "accept-or-pay": [panel('id="user-consent"', ACCEPT, button("pay", "", "Reject and subscribe"))],
  jammed: [panel("", ACCEPT, MANAGE), panel("", box('data-does="nothing"'), ACCEPT, SAVE)],
  loading: [panel("", ACCEPT, MANAGE), panel("", '<div role="progressbar">…</div>', ACCEPT, SAVE)],
  bar: [`<div class="bar" role="dialog" id="cookie-dialog">${PROSE}${ACCEPT}</div>`],
};

const [first, preferences, secondTab] = WALLS[query.get("wall")] ?? [""];
const wall = document.createElement("div");
const decide = (decision) => top.postMessage(decision, "*");
const allowing = () => wall.querySelector("input[data-optional]:checked, [data-optional]:not(input, [aria-checked=false]), [data-protects]:not(:checked)");

const ACTS = {
  accept: () => decide("accepted"),
  acknowledge: () => decide("acknowledged"),
  clear: () => (wall.querySelector("input").checked = false),
  pay: () => decide("paid"),
  close: () => decide("closed"),
  save: () => decide(allowing() ? "accepted some" : "refused"),
  manage: () => (wall.innerHTML = preferences),
  replace: () => parent.postMessage("manage", "*"),
  toggle: (control) => (control.ariaChecked = String(control.ariaChecked !== "true")),
  object(control) {
    control.toggleAttribute("data-optional");
    control.classList.remove("didomi-components-radio__option--unselected");
  },
  nothing: (_, event) => event.preventDefault(),
  tab(control) {
    control.removeAttribute("data-optional");
    wall.querySelector("p").insertAdjacentHTML("afterend", secondTab);
  },
};

window.decisions = [];
wall.addEventListener("click", (event) => ACTS[event.target.dataset.does]?.(event.target, event));
addEventListener("message", ({ data }) => {
  if (data === "manage") return ACTS.manage();
  window.decisions.push(data);
  wall.remove();
});

if (query.has("game")) {
  const advertisement = Object.assign(document.createElement("iframe"), { title: "Advertisement", width: 210, height: 620, srcdoc: "Guess who" });
  const game = Object.assign(document.createElement("iframe"), { id: "game", width: 600, height: 480, src: query.get("game") });
  game.style.verticalAlign = "top";
  document.body.append(game, advertisement);
}
wall.innerHTML = first;
document.body.append(wall);
