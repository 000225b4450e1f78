base: https://www.nytimes.com/games/wordle/
modes:
  daily: index.html
archive:
  daily: "{date}"
number_pattern: 'No\. ([\d,]+)'

overlays:
  cookies:
    control: .fides-reject-all-button
  cookie-notice:
    control: .fides-acknowledge-button
  terms:
    control: button.purr-blocker-card__button
  welcome:
    control: >-
      button[data-testid=Play], button[data-testid=Continue],
      button[data-testid="See Stats"], button[data-testid="Admire Puzzle"]
  advertisement:
    present: div[role=dialog][aria-label=Advertisement]
    control: button[class*=Skip-module_skipButton]
  # Help, settings, statistics and the prompts to register: help-dialog, regiwallModal-dialog and so on.
  dialogs:
    present: dialog[id$=-dialog], [role=dialog][id$=-dialog]
    control: "[id$=-dialog] button[aria-label=Close]"
  first-build-dialog:
    present: game-app >>> game-modal[open] >>> .content
    control: game-app >>> game-modal[open] >>> .close-icon
  first-build-page:
    present: game-app >>> game-page[open] >>> .content
    control: game-app >>> game-page[open] >>> game-icon[icon=close]

walls:
  archive:
    kind: subscription
    text: want to play this past puzzle

layouts:
  current:
    row: '[role=group][aria-label^="Row "]'
    tile: "[data-testid=tile]"
    green: "[data-state=correct]"
    yellow: "[data-state=present]"
    black: "[data-state=absent]"
    typed: "[data-state=tbd]"
    busy: '[aria-label^="Row "] [data-animation^=flip], [data-testid=game-wrapper][inert]'
    popping: '[aria-label^="Row "] [data-animation=pop]'
    refusal: "[class*=Toast-module_toast_]"
    finished: "[data-testid=game-wrapper]:not(:has([data-key]))"
    keys: {letter: 'button[data-key="{letter}"]', enter: 'button[data-key="↵"]', backspace: 'button[data-key="←"]'}
    hard_mode:
      settings: "#settings-button, [data-testid=settings-button]"
      switch: 'button[role=switch][aria-label="Hard Mode"]'
      checked: "[aria-checked=true]"
      storage: games-settings-wordleV2/
  first-build:
    row: game-app >>> game-row
    tile: ">>> game-tile"
    letter_attribute: letter
    green: "[evaluation=correct]"
    yellow: "[evaluation=present]"
    black: "[evaluation=absent]"
    typed: "*"
    busy: game-app >>> game-row >>> game-tile[evaluation] >>> :is([data-state=tbd], [data-animation^=flip])
    popping: game-app >>> game-row >>> game-tile >>> [data-animation=pop]
    refusal: game-app >>> game-toast >>> .toast
    keys:
      letter: game-app >>> game-keyboard >>> button[data-key="{letter}"]
      enter: game-app >>> game-keyboard >>> button[data-key="↵"]
      backspace: game-app >>> game-keyboard >>> button[data-key="←"]
    hard_mode:
      settings: "game-app >>> #settings-button"
      switch: "game-app >>> game-settings >>> #hard-mode"
      toggle: "game-app >>> game-settings >>> #hard-mode >>> .switch"
      checked: "[checked]"
