version: 1
title: Initials
files: [initials]
parts:
  - { id: main, points: 10 }
