"""Draws a movement as a strip of frames: python -m tools.strip strip.png "press go" "wait 1" ...

The steps are those of `nimatron replay`. The strip shows what follows the last of them.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image, ImageDraw

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.config.load import load
from kiosk.replay.script import read_script

SHEET_WIDTH = 2000


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("steps", nargs=-1)
@click.option("--config", default="config.toml", type=click.Path(exists=True, path_type=Path))
@click.option("--every", default=0.1, help="Seconds from one frame to the next.")
@click.option("--frames", default=12)
@click.option("--across", default=4)
def main(
    file: Path, steps: tuple[str, ...], config: Path, every: float, frames: int, across: int
) -> None:
    with MockExhibit(load(config), seed=1) as exhibit, TemporaryDirectory() as folder:
        for step in read_script("\n".join(steps), "the steps"):
            exhibit.perform(step)
        images = []
        for number in range(frames):
            exhibit.screenshot(path := Path(folder, f"{number}.png"))
            image = Image.open(path).convert("RGB")
            image.thumbnail((SHEET_WIDTH // across - 4, SHEET_WIDTH), Image.Resampling.LANCZOS)
            label = f"{number * every:.2f} s"
            ImageDraw.Draw(image).text((4, 2), label, font_size=18, stroke_width=2, stroke_fill=0)
            images.append(image)
            exhibit.wait(every)
    width, height = (side + 4 for side in images[0].size)
    sheet = Image.new("RGB", (width * across, height * -(-frames // across)))
    for number, image in enumerate(images):
        sheet.paste(image, (number % across * width, number // across * height))
    sheet.save(file)


if __name__ == "__main__":
    main()
