base: https://www.merriam-webster.com/games/octordle/
modes:
  daily: daily
  practice: free
  chill: daily-chill
  extreme: daily-extreme
  sequence: daily-sequence
  rescue: daily-rescue
archive:
  daily: daily/{number}?archive=1
# On a fresh profile the site is reported to show "Loading.." for a minute or more.
slow_start: 90
visit_base_first: true
menu_link: 'a[href$="/{route}"], #title #{route}'
next_game: "#reset_free"
number_pattern: 'Daily (?:\w+ )?Octordle #(\d+)'

overlays:
  pop-up:
    control: 'button[aria-label="Close"]'

layouts:
  current:
    board: ".board#board-{board}"
    row: .board-row
    tile: .letter
    green: .past-guess.exact-match
    yellow: .past-guess.word-match
    black: .past-guess
    typed: "*"
    finished: .post-game--title
    keys: {letter: .keyboard-letter, enter: .keyboard-letter.enter, backspace: .keyboard-letter.backspace}
  # Black tiles look like typed ones here, so the layout has no rule for either.
  first-build:
    board: "#box-holder-{board}, #box-holder-{board}-widescreen"
    row: tr
    tile: td[id^=box]
    green: '[style*="rgb(0, 204, 136)"]'
    yellow: '[style*="rgb(255, 204, 0)"]'
    finished: "#post_game"
    wide: {control: "#widescreen-yes", width: 1512}
    keys: {letter: "#keyboard #{letter}", enter: "#keyboard [id^=enter]", backspace: "#keyboard #bs"}
