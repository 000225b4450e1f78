# Rules that every site starts from. A site's own file, and then the user's, can replace or remove each one.
modes: {daily: ""}
layouts: {}
slow_start: 0
visit_base_first: false
menu_link: null
next_game: null
number_pattern: null
archive: {}
follows_clock: false

overlays:
  onetrust-cookies:
    control: "#onetrust-reject-all-handler, .ot-pc-refuse-all-handler"

# Within `dialog`: `reject` is clicked if it shows, or else `manage`. In the preferences, each `object` is clicked once,
# switches and whatever matches `allowing` are turned off, the same is done under each of `tabs`, and then comes `save`.
# `acknowledge` is clicked only where the dialog offers no choice. No rule under `overlays` can get around this.
consent_dialogs:
  onetrust:
    dialog: "#onetrust-pc-sdk, #onetrust-banner-sdk"
    reject: "#onetrust-reject-all-handler, .ot-pc-refuse-all-handler"
    manage: "#onetrust-pc-btn-handler, .ot-sdk-show-settings"
    object: button.ot-obj-leg-btn-handler
    save: .save-preference-btn-handler
    accept: "#onetrust-accept-btn-handler, #accept-recommended-btn-handler"
  # The notice and the preferences each have a frame of their own.
  sourcepoint:
    dialog: .message-container:has([class*=sp_choice_type_])
    reject: .sp_choice_type_13, .sp_choice_type_REJECT_ALL
    manage: .sp_choice_type_12
    tabs: .pm-type-toggle > div, .pm-tabs .pm-tab
    allowing: .reject-toggle:not(.choice)
    save: .sp_choice_type_SAVE_AND_EXIT, .sp_choice_type_SE
    accept: .sp_choice_type_11, .sp_choice_type_ACCEPT_ALL
    never: .sp_choice_type_9
  fides:
    dialog: ".fides-modal-content, #fides-banner"
    reject: .fides-reject-all-button
    manage: .fides-manage-preferences-button
    tabs: .fides-radio-button[aria-checked=false]
    save: .fides-save-button
    accept: .fides-accept-all-button
    acknowledge: .fides-acknowledge-button
  didomi:
    dialog: "#didomi-consent-popup, #didomi-popup, #didomi-notice"
    reject: "#didomi-notice-disagree-button, .didomi-continue-without-agreeing"
    manage: "#didomi-notice-learn-more-button"
    allowing: .didomi-components-radio__option--unselected:first-child
    save: "#btn-toggle-save, .didomi-consent-popup-actions > button:only-of-type"
    accept: "#didomi-notice-agree-button"
  tarteaucitron:
    dialog: "#tarteaucitron, #tarteaucitronAlertBig"
    reject: "#tarteaucitronAllDenied, #tarteaucitronAllDenied2"
    manage: "#tarteaucitronCloseAlert, #tarteaucitronPersonalize"
    save: "#tarteaucitronSaveButton"
    accept: "#tarteaucitronAllAllowed, #tarteaucitronPersonalize2"
    never: "#tarteaucitronServices_mandatory button"
  quantcast:
    dialog: "#qc-cmp2-ui"
    reject: "#disagree-btn"
    manage: .qc-cmp2-summary-buttons > button[mode=secondary]
    tabs: .qc-cmp2-footer-links button
    save: .qc-cmp2-buttons-desktop > button[mode=primary]
    accept: .qc-cmp2-summary-buttons > button[mode=primary]
  google:
    dialog: .fc-consent-root
    reject: .fc-cta-do-not-consent
    manage: .fc-cta-manage-options
    save: .fc-confirm-choices, .fc-save-continue
    accept: .fc-cta-consent

walls:
  bot-check:
    kind: bot_check
    selector: >-
      #challenge-form, #challenge-stage, #cf-challenge-running, .cf-turnstile, #px-captcha,
      iframe[src*="challenges.cloudflare.com"], iframe[src*="captcha-delivery.com"],
      iframe[src*="hcaptcha.com"], iframe[src*="recaptcha"][src*="bframe"]
    text: "verify(ing)? (that )?you are (a )?human|^just a moment|are you a robot|checking your browser"
  login:
    kind: login
    selector: "input[type=password]"
    text: "(log|sign) ?in to (continue|play|keep playing)"
