"""The secret words for Hangman. This file is provided: you do not need to change it."""

import random

_WORD_TEXT: str = """
    able acorn actor adult airport animal answer apple apron arrow artist autumn baby bacon badge baker balloon
    banana basket beach bean bear bedroom bell berry bicycle bird birthday blanket board boat book bottle branch
    bread breakfast brick bridge brother brush bucket butter button cabin cake camera candle canoe captain carpet
    carrot castle chair chalk cheese cherry chicken child circle city clock cloud coast coffee color comet cookie
    corner cotton country cousin crayon crown dance daughter desert desk diamond dinner doctor dolphin door dragon
    dream dress drum duck eagle earth elbow elephant engine evening family farmer feather fence field finger fire
    fish flag flower forest fork fountain friend frog fruit garden gate ghost giant gift giraffe glass glove goat
    gold grape grass guitar hammer harbor heart helmet hill holiday honey horse hospital hotel house idea insect
    island jacket jelly jewel journey juice jump jungle kettle king kitchen kite kitten knee ladder lake lamp laugh
    leaf lemon letter library light lion lizard lunch machine magnet market meadow milk mint minute mirror money
    monkey moon morning mother mountain mouse museum music napkin nature needle nest night noodle north number nurse
    ocean office onion orange oven paint paper parent park party peach pencil penguin pepper piano picnic picture
    pillow pilot pizza planet plate pocket pond potato pumpkin puppy purple puzzle queen question quick quiet quilt
    rabbit radio rain rainbow ribbon river road robot rocket roof rope salad sand school science season shadow sheep
    shelf ship shirt shoe silver sister sleep smile snake snow soccer sock song soup spider spoon spring square star
    station stone storm story street student sugar summer sweater table teacher tent thunder ticket tiger toast
    tomato tooth towel tower train travel tree truck tunnel turtle umbrella uncle valley village violin voice wagon
    wallet water weather whale wheel window winter wizard wolf world yard yellow young zebra zero zipper
"""

_WORDS: tuple[str, ...] = tuple(_WORD_TEXT.split())


def getRandomWord() -> str:
    """Return a random word, made of the letters a to z."""
    return random.choice(_WORDS)
