"""Draws every screen, to be looked at: python -m tools.contact_sheet FOLDER [--size 800x480]"""

import fnmatch
from pathlib import Path

import click
import pygame

from kiosk.i18n.language import BUILT_IN, Languages
from kiosk.theme.colours import WHITE, house_colours, read_colour
from kiosk.views.screen.look import Look
from kiosk.views.screen.palette import ENAMEL, HIGH_CONTRAST, palette_for
from kiosk.views.screen.screen import Screen
from tests.gallery import gallery

SHEET_WIDTH = 2000
STYLES = {
    "enamel": ENAMEL,
    "high-contrast": HIGH_CONTRAST,
    "white": palette_for(house_colours(WHITE, None, None, None)),
    "white-and-red": palette_for(house_colours(WHITE, None, read_colour("#b3202c"), None)),
}


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--size", default="1280x720")
@click.option("--language", default="en", type=click.Choice(BUILT_IN))
@click.option("--only", default="*", help="Names of screens, with * and commas.")
@click.option("--across", default=3, help="Screens in each row of a sheet.")
@click.option("--style", default="enamel", type=click.Choice(list(STYLES)))
@click.option("--columns", is_flag=True, help="Upright heaps.")
def main(
    folder: Path, size: str, language: str, only: str, across: int, style: str, columns: bool
) -> None:
    width, height = map(int, size.split("x"))
    look = Look("Nimatron", Languages(BUILT_IN, None, columns), STYLES[style])
    cell = (SHEET_WIDTH // across, SHEET_WIDTH // across * height // width)
    per_sheet = across * max(1, 1600 // cell[1])
    folder.mkdir(parents=True, exist_ok=True)
    names = [name for name in gallery() if any(fnmatch.fnmatch(name, p) for p in only.split(","))]
    for first in range(0, len(names), per_sheet):
        batch = names[first : first + per_sheet]
        sheet = pygame.Surface((SHEET_WIDTH, -(-len(batch) // across) * cell[1]), depth=32)
        for index, name in enumerate(batch):
            surface = pygame.Surface((width, height), depth=32)
            Screen(surface, look).show(gallery()[name]._replace(language=language), 0)
            pygame.image.save(surface, folder / f"{name}.png")
            small = pygame.transform.smoothscale(surface, (cell[0] - 6, cell[1] - 6))
            sheet.blit(small, (index % across * cell[0], index // across * cell[1]))
        pygame.image.save(sheet, folder / f"sheet-{first // per_sheet + 1}.png")
    click.echo(f"{len(names)} screens, on {-(-len(names) // per_sheet)} sheets, in {folder}")


if __name__ == "__main__":
    main()
