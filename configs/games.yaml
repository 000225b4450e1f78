# The rules of each game. A mode is a row of data:
#   guesses    rows on a board, pre-filled ones included
#   words      which weights the answers follow (wordlists/weights.py)
#   epoch      the date of puzzle number 0, where the mode is numbered
#   sequence   boards open one at a time
#   prefilled  rows that the site plays before the first guess
#   daily      false where the site deals a new puzzle on request
#   days       how long one puzzle stays up
#   heading    what the site writes before the puzzle's number, where that differs by mode
wordle:
  boards: 1
  modes:
    daily: {guesses: 6, words: wordle, epoch: 2021-06-19}

quordle:
  boards: 4
  modes:
    daily: {guesses: 9, words: bank, epoch: 2022-01-24, heading: Daily Quordle}
    practice: {guesses: 9, words: bank, daily: false, heading: Practice Quordle}
    chill: {guesses: 12, words: common, epoch: 2024-07-29, heading: Daily Chill}
    extreme: {guesses: 8, words: rare, epoch: 2024-07-29, heading: Daily Extreme}
    sequence: {guesses: 10, words: bank, epoch: 2022-01-24, sequence: true, heading: Daily Sequence Quordle}
    rescue: {guesses: 9, words: bank, epoch: 2025-11-10, prefilled: 2, heading: Daily Rescue}
    weekly: {guesses: 9, words: rare, epoch: 2023-06-19, days: 7, heading: Weekly Quordle Challenge}

octordle:
  boards: 8
  modes:
    daily: {guesses: 13, words: bank, epoch: 2022-01-24}
    practice: {guesses: 13, words: bank, daily: false}
    chill: {guesses: 16, words: common, epoch: 2022-01-24}
    extreme: {guesses: 12, words: rare, epoch: 2022-01-24}
    sequence: {guesses: 15, words: bank, epoch: 2022-01-24, sequence: true}
    rescue: {guesses: 13, words: bank, epoch: 2022-01-24, prefilled: 4}
