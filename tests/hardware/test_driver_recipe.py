"""The recipe for a lamp driver, followed step by step in a copy of the source."""

from tests import recipes


def test_the_recipes_driver_plays_and_is_installed_with_spi_on(tmp_path):
    recipe = recipes.section(recipes.ROOT / "docs/recipes.md", "Add a lamp driver")
    recipes.check_the_driver_plays_and_is_installed_with_spi_on(recipe, tmp_path)
