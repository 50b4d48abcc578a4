"""The suite that every game must pass. A new game joins it by being in the table."""

from random import Random

import pytest

from kiosk.games.registry import GAMES, misfit
from kiosk.games.rules import Level, choose_move
from kiosk.model.board import Piece
from kiosk.model.cabinet import Cabinet
from kiosk.visit.dealing import deal
from tests import brute
from tests.visitor import ENDINGS, TWO_PLAYER, presses_for, reachable

FULL = Cabinet()
CABINETS = [
    FULL,
    Cabinet(has_less=False, has_more=False),
    Cabinet((1, 3, 5), 3),
    Cabinet((4, 4), 2),
]
SEARCHABLE = 10  # lamps in a grid that plain search can solve quickly

two_player = pytest.mark.parametrize("name", TWO_PLAYER)
both_endings = pytest.mark.parametrize("ending", ENDINGS)


def met_in_play(game, games, layout=FULL):
    random = Random(7)
    for _ in range(games):
        position = next(iter(game.rules.deals(layout, random)))
        while not game.rules.is_over(position):
            yield position
            position = game.rules.answer(game.rules.random_move(position, random))[0]
        yield position


def small_positions(game, games):
    for position in met_in_play(game, games):
        if game.rules.write(position).count("x") <= SEARCHABLE:
            yield position


def searched_mover_wins(game, position, ending, known):
    """For a game with no second set of rules in `brute`, its own moves are searched."""
    if position not in known:
        moves = list(game.rules.moves(position))
        wins = (not searched_mover_wins(game, move, ending, known) for move in moves)
        known[position] = any(wins) if moves else ending == "misere"
    return known[position]


@two_player
@both_endings
def test_the_solver_agrees_with_a_search(name, ending):
    game, known, checked = GAMES[name], {}, 0
    for position in small_positions(game, games=6):
        text, moves = game.rules.write(position), list(game.rules.moves(position))
        winning = sorted(map(game.rules.write, game.rules.winning_moves(position, ending)))
        if name in brute.RULES:
            assert set(map(game.rules.write, moves)) == brute.moves(name, text)
            assert game.rules.is_safe(position, ending) != brute.mover_wins(name, text, ending)
            assert winning == sorted(brute.winning_moves(name, text, ending))
        else:
            lost = [m for m in moves if not searched_mover_wins(game, m, ending, known)]
            assert game.rules.is_safe(position, ending) != searched_mover_wins(
                game, position, ending, known
            )
            assert winning == sorted(set(map(game.rules.write, lost)))
        assert game.rules.write(game.rules.read(text)) == text
        checked += 1
    assert checked > 10


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("layout", CABINETS)
def test_every_move_can_be_marked_with_the_buttons_and_no_other(name, layout):
    game = GAMES[name]
    if misfit(game, layout):
        assert layout != FULL
        return
    for position in met_in_play(game, 1, layout):
        if not game.rules.is_over(position):
            assert set(presses_for(game, position, layout)) == set(game.rules.moves(position))


@two_player
def test_every_move_can_be_marked_by_taps_on_the_board_and_no_other(name):
    game = GAMES[name]
    for position in list(met_in_play(game, 1))[::3]:
        board = game.picker.board(position, FULL)
        cells = {(row, at) for row, count in enumerate(board.sockets) for at in range(count)}
        spots = [{cell} for cell in cells]
        if board.piece is Piece.STICK:
            spots = [{(r, c), (r + dr, c + dc)} for r, c in cells for dr, dc in ((0, 1), (1, 0))]
        taps = {
            spot: lambda marked, spot=spot, position=position: game.legal(
                position, game.picker.tap(position, marked, spot, FULL)
            )
            for spot in map(frozenset, spots)
            if spot <= cells
        }
        assert set(reachable(taps)) == set(game.rules.moves(position))


@two_player
def test_the_lamps_show_what_go_would_do_and_no_two_moves_look_alike(name):
    game = GAMES[name]
    for position in met_in_play(game, 2):
        previews = {
            move: game.picker.preview(position, move, FULL) for move in game.rules.moves(position)
        }
        for move, board in previews.items():
            assert board.marked
            assert board.lit - board.marked == game.picker.board(move, FULL).lit
        assert len({board.lit - board.marked for board in previews.values()}) == len(previews)


@two_player
@both_endings
def test_expert_never_loses_a_won_position(name, ending):
    game, random, played = GAMES[name], Random(3), 0
    for start in met_in_play(game, 3):
        if game.rules.write(start).count("x") > 20 or game.rules.is_safe(start, ending):
            continue
        position, expert_to_move = start, True
        while not game.rules.is_over(position):
            level = Level.EXPERT if expert_to_move else random.choice(list(Level))
            position = choose_move(game.rules, position, start, ending, level, random)
            expert_to_move = not expert_to_move
        assert expert_to_move == (ending == "misere")
        played += 1
    assert played > 3


@two_player
@both_endings
@pytest.mark.parametrize("layout", [FULL, CABINETS[2]])
def test_a_deal_fits_and_the_visitor_can_win_it(name, ending, layout):
    game, random = GAMES[name], Random(5)
    starts = set()
    for first in () if misfit(game, layout) else ("auto", "visitor", "machine") * 4:
        start, visitor_opens = deal(game, None, ending, first, layout, random)
        starts.add(start)
        game.picker.check_fit(start, layout)
        assert not game.rules.is_over(start)
        assert first == "auto" or visitor_opens == (first == "visitor")
        if first == "auto" or (
            layout == FULL and list(game.rules.deals(layout, random)) != [game.rules.start]
        ):
            assert game.rules.is_safe(start, ending) != visitor_opens
    assert starts or layout != FULL


@two_player
@both_endings
def test_a_visitor_who_plays_well_wins_on_lamps_alone(build, name, ending):
    cabinet = build("[screen]\nenabled = false", name=name, ending=ending)
    cabinet.start()
    cabinet.play_well()
    assert (cabinet.phase, cabinet.signs) == ("over", ["you_win"])


@two_player
@both_endings
def test_after_a_loss_the_rewind_is_the_first_move_that_gave_up_a_win(build, name, ending):
    game, lost = GAMES[name], 0
    starts = {"nimbi": "xxxx/xx.x/xxxx", "squayles": "xxxx/xxxx/xxxx"}
    for seed in range(6):
        cabinet = build(name=name, ending=ending, start=starts.get(name, "deal"), seed=seed)
        random, known = Random(seed), {}

        def mover_wins(position, known=known):
            return searched_mover_wins(game, position, ending, known)

        def well_for_a_while(position, random=random):
            good = [move for move in game.rules.moves(position) if not mover_wins(move)]
            return random.choice(
                good if good and random.random() < 0.6 else list(game.rules.moves(position))
            )

        cabinet.start()
        made = cabinet.play(well_for_a_while)
        if cabinet.signs != ["machine_wins"]:
            continue
        lost += 1
        number, position, move = next(
            (number, position, move)
            for number, (position, move) in enumerate(made, 1)
            if mover_wins(position) and mover_wins(move)
        )
        cabinet.choose("row1")
        assert (cabinet.phase, cabinet.position) == ("why", game.rules.write(position))
        played = game.picker.describe(position, move)
        assert dict(cabinet.picture.heading.values) == {"number": number, "move": played}
        while cabinet.phase == "why":
            last_page = cabinet.picture
            cabinet.choose("row1")
        named = [
            m
            for m in game.rules.moves(position)
            if game.picker.describe(position, m) == dict(last_page.heading.values)["move"]
        ]
        assert named and not any(map(mover_wins, named))
        assert (cabinet.phase, cabinet.position) == ("visitor", game.rules.write(position))
        cabinet.play_well()
        assert cabinet.signs == ["you_win"]
    assert lost
