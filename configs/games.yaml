# The rules of each game. A game needs only its `boards` and a `daily` mode; a file in sites/ gives it an official page.
# A mode is a row of data:
#   guesses    rows on a board, pre-filled ones included
#   words      which weights the answers follow (wordlists/weights.py)
#   epoch      the date of puzzle number 0, where the mode is numbered
#   sequence   boards open one at a time
#   prefilled  rows that the site plays before the first guess
#   daily      false where the site deals a new puzzle on request
#   days       how long one puzzle stays up
#   unlocked_by  the mode that the site may want finished first
#   heading    what the site writes before the puzzle's number, if not the game's name
#   badge      what its share text puts before that
# A game's other keys hold for all its modes:
#   share_number  how the share text writes the puzzle's number
#   share_line    the line that follows the result
#   share_grids   false where the share text has a score in place of the colours
#   publishes_answers  the site makes past answers public, and they weigh on the next one
#   themes     for each theme, the colours that it draws for green and for yellow; a pair for each of its looks
wordle:
  boards: 1
  share_number: "{:,}"
  publishes_answers: true
  themes:
    usual: [["#6aaa64", "#c9b458"], ["#538d4e", "#b59f3b"]]
    colour-blind: [["#f5793a", "#85c0f9"]]
  modes:
    daily: {guesses: 6, words: wordle, epoch: 2021-06-19}

quordle:
  boards: 4
  share_line: m-w.com/games/quordle/
  themes:
    usual: [["#00cc88", "#ffcc00"]]
    colour-blind: [["#fb923c", "#60a5fa"]]
  modes:
    daily: {guesses: 9, words: bank, epoch: 2022-01-24, heading: Daily Quordle, badge: 🙂}
    practice: {guesses: 9, words: bank, daily: false, heading: Practice Quordle}
    chill: {guesses: 12, words: common, epoch: 2024-07-29, heading: Daily Chill, badge: 😎}
    extreme: {guesses: 8, words: extreme, epoch: 2024-07-29, heading: Daily Extreme, badge: 🥵}
    sequence: {guesses: 10, words: bank, epoch: 2022-01-24, sequence: true, heading: Daily Sequence Quordle}
    rescue: {guesses: 9, words: bank, epoch: 2025-11-10, prefilled: 2, heading: Daily Rescue}
    weekly: {guesses: 9, words: rare, epoch: 2023-06-19, days: 7, unlocked_by: daily, heading: Weekly Quordle Challenge}

octordle:
  boards: 8
  share_number: "#{}"
  share_grids: false
  themes:
    usual: [["#00cc88", "#ffcc00"]]
    colour-blind: [["#fea800", "#02a8c0"]]
  modes:
    daily: {guesses: 13, words: bank, epoch: 2022-01-24, heading: Daily Octordle}
    practice: {guesses: 13, words: bank, daily: false}
    chill: {guesses: 16, words: common, epoch: 2022-01-24, heading: Daily Chill Octordle}
    extreme: {guesses: 12, words: extreme, epoch: 2022-01-24, heading: Daily Extreme Octordle}
    sequence: {guesses: 15, words: bank, epoch: 2022-01-24, sequence: true, heading: Daily Sequence Octordle}
    rescue: {guesses: 13, words: bank, epoch: 2022-01-24, prefilled: 4, heading: Daily Rescue Octordle}

dordle:
  boards: 2
  modes:
    daily: {guesses: 7, words: bank}

sedecordle:
  boards: 16
  share_grids: false
  modes:
    daily: {guesses: 21, words: bank}

duotrigordle:
  boards: 32
  share_grids: false
  modes:
    daily: {guesses: 37, words: bank}
