# yaml-language-server: $schema=../_schemas/assignment.json
version: 1
title: Hangman
files: [hangman]
parts:
  - { id: get-letter, title: "`getLetter`", points: 15 }
  - { id: print-status, title: "`printStatus`", points: 10 }
  - { id: score-letter, title: "`scoreLetter`", points: 20 }
  - id: main
    title: The game
    points: 35
    checks:
      - { rule: must-call, file: hangman, calls: [getRandomWord, printStatus, getLetter, scoreLetter], weight: 3 }
  - id: comments
    title: Comments
    points: 5
    checks:
      - { rule: comments }
  - { id: stack-diagram, title: Stack diagram, points: 10, manual: true }
  - { id: questionnaire, title: Questionnaire, points: 5, manual: true }
ignore: [outer-blank-lines]
slipCredit: 0.5
limits: { cpuSeconds: 1.5, loopRounds: 100000 }
# The handout leaves open what a repeated guess does.
untested:
  - { repeated: true }
