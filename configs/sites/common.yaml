# Rules that every site starts from. A site's own file, and then the user's, can replace or remove each one.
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
