"""Settings that change while the exhibit runs."""

from kiosk.model.events import Order


def test_they_hold_at_once_and_the_score_and_the_service_screen_stay(build):
    cabinet = build(start="3,5,7", think_seconds=0)
    cabinet.start()
    cabinet.play_well()
    cabinet.send(Order.SERVICE)
    changes = {("game", "start"): "3,4,5", ("exhibit", "language"): "da"}
    cabinet.apply(cabinet.settings.changed(changes | {("exhibit", "idle_seconds"): 5}))
    cabinet.wait(0)
    assert cabinet.phase == "service"
    cabinet.choose("go", "go")
    assert (cabinet.heaps, cabinet.language) == ([3, 4, 5, 0], "da")
    cabinet.play_well()
    assert [game.champion for game in cabinet.games] == [1, 2]
    cabinet.wait(26)
    assert cabinet.phase == "attract"
