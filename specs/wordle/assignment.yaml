# yaml-language-server: $schema=../_schemas/assignment.json
version: 1
title: Wordle
files:
  - { name: ex03_wordle, also: [wordle] }
parts:
  - id: author
    title: Author
    points: 1
    checks:
      - { rule: author, pattern: "[0-9]{9}", describe: your 9-digit student number }
  - id: contains-char
    title: "`contains_char`"
    points: 10
    checks:
      - { rule: signature, function: contains_char, params: [string, string], returns: boolean }
  - id: emojified
    title: "`emojified`"
    points: 20
    checks:
      - { rule: signature, function: emojified, params: [string, string], returns: string }
      - { rule: must-call, function: emojified, calls: [contains_char], weight: 2 }
  - id: input-guess
    title: "`input_guess`"
    points: 10
    checks:
      - { rule: signature, function: input_guess, params: [number], returns: string }
  - id: main
    title: "`main`"
    points: 30
    checks:
      - { rule: must-call, function: main, calls: [input_guess, emojified] }
  - id: types-and-lint
    title: Types and lint
    points: 9
    checks:
      - { rule: types, weight: 3 }
      - { rule: no-any }
      - { rule: comments, docstrings: true, weight: 2 }
      - { rule: no-var }
      - { rule: strict-equality }
      - { rule: no-unused }
  - { id: style, title: Style, points: 20, manual: true }
banned:
  for-loop: 3
  do-while: 3
  iteration-method: 3
  in: 3
  search-method: 3
  break: 3
  string-method: 3
maxDeduction: 10
slipCredit: 0.5
limits: { cpuSeconds: 1.5, loopRounds: 100000 }
