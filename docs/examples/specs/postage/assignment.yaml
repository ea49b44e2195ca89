version: 1
title: Postage
files: [postage]
parts:
  - id: main
    points: 10
    checks:
      - { rule: only-imports, modules: [math] }
ignore: [prompts, letter-case]
