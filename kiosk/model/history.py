"""The history cards, shown between games in attract mode and quoted on the printed label."""

from kiosk.model.picture import Card
from kiosk.model.text import say

SOLVED = Card(
    "1901",
    say("A game is solved"),
    say("Charles Bouton of Harvard gives Nim its name, and finds the rule for winning it."),
    drawing="bouton",
)
NIMATRON = Card(
    "1940",
    say("The Nimatron"),
    say(
        "Westinghouse shows Edward Condon’s Nim machine at the New York World’s Fair. "
        "It weighs about a ton, and wins nine games in ten."
    ),
    drawing="nimatron",
)
HISTORY = (
    NIMATRON,
    SOLVED,
    Card(
        "1935 · 1939",
        say("Nim is everywhere"),
        say("Sprague and Grundy each discover that a whole family of games can be played as Nim."),
        drawing="grundy",
    ),
    Card(
        "1951",
        say("Nimrod"),
        say(
            "Ferranti’s Nim computer comes to the Festival of Britain, "
            "and slows down to show its sums."
        ),
        drawing="nimrod",
    ),
    Card(
        "1961",
        say("Marienbad"),
        say("The film Last Year at Marienbad makes one game of Nim famous: 1, 3, 5 and 7."),
        drawing="marienbad",
    ),
)
