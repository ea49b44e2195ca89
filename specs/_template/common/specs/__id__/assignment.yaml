# yaml-language-server: $schema=../_schemas/assignment.json
version: 1
title: "__id__"
files: ["__id__"]
parts:
  - { id: main, title: The program, points: 10 }
  # - { id: style, title: Style, points: 5, manual: true }
# banned: { for-loop: 3 }

# Half the points of a case that is wrong only in spaces, capitals or punctuation.
slipCredit: 0.5
# No case needs a loop to run this often, so an endless one is given up on quickly.
limits: { loopRounds: 1000000 }
