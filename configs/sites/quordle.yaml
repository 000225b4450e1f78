base: https://www.merriam-webster.com/games/quordle/
modes:
  daily: "#/classic"
  practice: "#/practice"
  chill: "#/chill"
  extreme: "#/extreme"
  sequence: "#/sequence"
  rescue: "#/rescue"
  weekly: "#/weekly"
# There is no archive, but the page takes its puzzle from the browser's date.
follows_clock: true
menu_link: 'a[href*="/{route}"]'
next_game: 'button[aria-label="New Practice Game"]'
number_pattern: '{heading} #?(\d[\d,]*)'

overlays:
  pop-up:
    control: 'button[aria-label="Close"]'

layouts:
  # Labels, unlike classes and colours, are the same in every theme and in the 2022 builds.
  current:
    board: '[aria-label="Game Board {board}"]'
    row: ":scope > *"
    tile: .quordle-box
    green: '[aria-label$=" is correct"]'
    yellow: '[aria-label$=" is in a different spot"]'
    black: '[aria-label$=" is incorrect"]'
    typed: "*"
    finished: '[aria-label^="Answer is "]'
    keys:
      letter: .quordle-key[aria-label^="'{letter}' key" i]
      enter: .quordle-key[aria-label^="Enter Key"]
      backspace: .quordle-key[aria-label^="Backspace Key"]
