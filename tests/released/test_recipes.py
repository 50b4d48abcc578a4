"""Code that follows the released recipes, added to a copy of today's source."""

from pathlib import Path

from tests import recipes

PAGE = Path(__file__).with_name("recipes.md")


def test_the_released_game_is_played_explained_and_coached(tmp_path):
    recipes.add_game(recipes.section(PAGE, "Add a game"), tmp_path)
    recipes.check_the_game_is_played_explained_and_coached("moore", tmp_path)


def test_the_released_driver_plays_and_is_installed_with_spi_on(tmp_path):
    recipe = recipes.section(PAGE, "Add a lamp driver")
    recipes.check_the_driver_plays_and_is_installed_with_spi_on(recipe, tmp_path)
