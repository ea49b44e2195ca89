version: 1
title: Running totals
files: [steps]
parts:
  - { id: main, points: 10 }
