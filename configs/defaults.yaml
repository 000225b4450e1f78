# Every setting with its default. docs/configuration.md explains them.
games: [wordle, quordle, octordle]
reader: auto
theme: auto
consent: reject
dialog_words: {}

solver:
  strategy: best
  objective: guesses
  hard: null
  opener: null
  effort: 1
  answer_list: null
  guess_list: null
  lists: {}

browser:
  name: auto
  binary: null
  driver: null
  download: true
  arguments: []
  headless: false
  profile: null
  window: [1280, 1000]
  pace: null
  panel: null
  keep_open: false
  attach: null

timeouts:
  download: 120
  start: 60
  load: 20
  board: 30
  guess: 20
  person: 600

retries:
  attempts: 3
  pause: 2
  network: 240

notify:
  urls: []
  when: [won, lost, failed]
  detail: score
  standings: false

sync:
  auto: true
  url: https://www.nytimes.com/svc/wordle/v2/{date}.json
  pause: 1
  longest_wait: 300
