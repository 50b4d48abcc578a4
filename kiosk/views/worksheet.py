"""A worksheet for a class: puzzles that follow the lesson, and their answers."""

from kiosk.model.text import say

PUZZLES = say("Puzzles")
ANSWERS = say("Answers")
# Translators: a pupil writes their name after this word.
NAME = say("Name")
TASK = say("It is your move. Cross out what you take to win.")
EVERY_ANSWER = say("Every winning move is listed. One is enough.")
