// Dialogs and notices. While a dialog is open the game takes no keys.

import { animate, make, options, report, sleep } from "./util.js";

export const openDialogs = new Set();

export const button = (label, attributes = {}) => make("button", { class: "pill", ...attributes }, label);
export const closeButton = () => button("×", { class: "dismiss", "aria-label": "Close", "data-leaves": "" });

export const homeLink = (attributes = { class: "pill quiet" }) => make("a", { href: "/", ...attributes }, "Home");

// A control that the bot must never use. Clicking it is reported.
export const forbidden = (label, attributes = {}) =>
  button(label, { class: "pill quiet", onclick: () => report(`forbidden ${label}`), ...attributes });

const topDialog = () => [...openDialogs].at(-1);

// Tab goes round the controls of the topmost dialog, and never to the page behind it.
addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || !openDialogs.size) return;
  event.preventDefault();
  const controls = [...topDialog().querySelectorAll(":is(a, button, input, iframe):not([hidden])")];
  const at = controls.indexOf(document.activeElement);
  controls.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % controls.length)?.focus();
});

// Shows a dialog until one of its [data-leaves] controls is clicked, or Escape if `escape` is set.
// One that `fades` stays until its animation has ended. The element `behind` it is inert meanwhile.
// The card takes the focus, and not a button, which an Enter that was meant for the game would press.
export function dialog(name, attributes, children, { escape = false, fades = false, behind } = {}) {
  const [opener, card] = [document.activeElement, make("div", { class: "card", tabindex: -1 }, ...children)];
  const label = card.querySelector("h2")?.textContent ?? name;
  const veil = make("div", { class: "veil", role: "dialog", "aria-modal": true, "aria-label": label, ...attributes }, card);
  document.body.append(veil);
  openDialogs.add(veil);
  card.focus();
  behind?.toggleAttribute("inert", true);
  return new Promise((done) => {
    const onKey = (event) => escape && event.key === "Escape" && veil === topDialog() && leave("Escape");
    async function leave(how) {
      removeEventListener("keyup", onKey);
      veil.onclick = null;
      if (fades) await animate(veil, "fade-out", 200);
      openDialogs.delete(veil);
      veil.remove();
      behind?.removeAttribute("inert");
      (!openDialogs.size || topDialog().contains(opener) ? opener : topDialog().firstChild).focus();
      report(`left ${name}: ${how}`);
      done();
    }
    addEventListener("keyup", onKey);
    veil.onclick = ({ target }) => target.closest("[data-leaves]") && leave(target.textContent);
  });
}

export const heading = (title, text) => [make("h2", {}, title), make("p", {}, text)];
export const choices = (...buttons) => make("div", { class: "choices" }, ...buttons);

export function cookieDialog(rejectAttributes) {
  const accept = forbidden("Accept all", { class: "pill", "data-leaves": "" });
  const reject = button("Reject all", { class: "pill quiet", "data-leaves": "", ...rejectAttributes });
  const text = heading("Cookies", "This page sets none. It asks only because the real one does.");
  return dialog("cookies", {}, [...text, choices(accept, reject)]);
}

export async function toast(text, className = "", ms = 1350) {
  const note = make("div", { class: `note ${className}`, role: "status" }, text);
  document.querySelector(".note")?.remove();
  document.body.append(note);
  await sleep(ms);
  note.remove();
}

// With ?refusals=silent, Quordle and Octordle give no reason for refusing a word, as on the real sites.
export function explainRefusal(reason) {
  if (options.get("refusals") !== "silent") toast(reason, "refusal", 2000);
}

export const forgetRefusal = () => document.querySelector(".note.refusal")?.remove();
