// Puts a real consent manager, served under /packages/, in front of a practice page. `manager` names the set-up.
// Each has one optional purpose, "analytics", which is on by default wherever the manager allows that.
// What the manager has stored is reported to the practice server as `consent true` or `consent false`.
/* global CookieConsent, tarteaucitron */

const cookie = (name) => decodeURIComponent(document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "");
const parsed = (name) => JSON.parse(cookie(name) || "null");

function load(path) {
  const [tag, marks] = path.endsWith(".css") ? ["link", { rel: "stylesheet", href: `/packages/${path}` }] : ["script", { src: `/packages/${path}` }];
  return new Promise((onload) => document.head.append(Object.assign(document.createElement(tag), marks, { onload })));
}

const MANAGERS = {
  // Its first screen has no button to refuse, and its preferences only a switch.
  cookieconsent: {
    stored: () => parsed("cc_cookie")?.categories.includes("analytics"),
    async start() {
      await load("vanilla-cookieconsent/dist/cookieconsent.css");
      await load("vanilla-cookieconsent/dist/cookieconsent.umd.js");
      const consentModal = { title: "We use cookies", description: "For analytics.", acceptAllBtn: "OK", showPreferencesBtn: "Learn more" };
      const sections = [{ title: "Analytics", description: "Cookies that count visits.", linkedCategory: "analytics" }];
      const preferencesModal = { title: "Cookie preferences", acceptAllBtn: "Accept all", savePreferencesBtn: "Save preferences", closeIconLabel: "Close", sections };
      CookieConsent.run({
        hideFromBots: false,
        disablePageInteraction: true,
        mode: "opt-out",
        categories: { necessary: { enabled: true, readOnly: true }, analytics: { enabled: true } },
        language: { default: "en", translations: { en: { consentModal, preferencesModal } } },
      });
    },
  },
  // Its preferences never mention cookies or consent.
  klaro: {
    stored: () => parsed("klaro")?.analytics,
    start() {
      window.klaroConfig = { noticeAsModal: true, hideDeclineAll: true, acceptAll: false, services: [{ name: "analytics", purposes: ["analytics"], default: true }] };
      return load("klaro/dist/klaro.js");
    },
  },
  // In its forced modal, "Decline all apps" only turns the switches.
  orejime: {
    stored: () => parsed("eu-consent")?.analytics,
    async start() {
      const purposes = ["analytics", "advertising"].map((id) => ({ id, title: id, default: true }));
      window.orejimeConfig = { forceModal: true, privacyPolicyUrl: "/privacy", purposes };
      await load("orejime/dist/orejime-standard.css");
      await load("orejime/dist/orejime-standard-en.js");
    },
  },
  // Only "Personalize" leads to a refusal.
  tarteaucitron: {
    stored: () => ({ true: true, false: false })[cookie("tarteaucitron").match(/analytics=(\w+)/)?.[1]],
    async start() {
      await load("tarteaucitronjs/tarteaucitron.js");
      tarteaucitron.services.analytics = { key: "analytics", type: "analytic", name: "Analytics", needConsent: true, cookies: [], js() {} };
      tarteaucitron.job = ["analytics"];
      tarteaucitron.init({ orientation: "middle", highPrivacy: true, AcceptAllCta: true, DenyAllCta: false, showIcon: false });
    },
  },
};

const manager = MANAGERS[new URLSearchParams(location.search).get("manager")];
let reported;
setInterval(() => {
  const stored = manager.stored();
  if (stored !== reported) fetch(`/event?text=consent ${(reported = stored)}`);
}, 20);
manager.start();
