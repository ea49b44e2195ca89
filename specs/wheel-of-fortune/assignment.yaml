# yaml-language-server: $schema=../_schemas/assignment.json
version: 1
title: Wheel of Fortune
files: [wheeloffortune, askForLetter, puzzle]
parts:
  - { id: ask-for-letter, title: "`askForLetter`", points: 10 }
  - { id: init-puzzle, title: "`initPuzzle`", points: 10 }
  - id: update-puzzle
    title: "`updatePuzzle`"
    points: 10
    checks:
      - { rule: must-call, file: puzzle, calls: [choosePhrase, initPuzzle, updatePuzzle] }
  - id: do-spin-wheel
    title: "`doSpinWheel`"
    points: 20
    checks:
      - { rule: must-call, function: doSpinWheel, calls: [spinWheel, askForLetter, updatePuzzle], weight: 2 }
  - { id: do-guess-puzzle, title: "`doGuessPuzzle`", points: 10 }
  - id: main
    title: The game
    points: 25
    checks:
      - rule: must-call
        file: wheeloffortune
        calls: [choosePhrase, initPuzzle, menu, doSpinWheel, doGuessPuzzle]
        weight: 3
  - id: comments
    title: Comments
    points: 5
    checks:
      - { rule: comments }
  - { id: stack-diagram, title: Stack diagram, points: 10, manual: true }
  - id: do-buy-vowel
    title: "`doBuyVowel`"
    points: 5
    extraCredit: true
    checks:
      - { rule: must-call, function: doBuyVowel, calls: [askForLetter, updatePuzzle] }
slipCredit: 0.5
limits: { cpuSeconds: 1.5, loopRounds: 100000 }
# With the extra challenge a spin refuses vowels, and doing it must cost nothing.
untested:
  - { prompt: "Enter a letter: ", typed: "[aeiou]" }
