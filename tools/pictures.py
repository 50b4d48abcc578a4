"""Makes the README's film and screenshots from a replay script: python -m tools.pictures"""

from pathlib import Path

import pygame
from PIL import Image

from kiosk.app.mock_exhibit import MockExhibit
from kiosk.app.parts import make_look
from kiosk.cabinet.geometry import plan_panel
from kiosk.cli.panel import write_panel
from kiosk.config.load import load, parse
from kiosk.model.picture import Card, Picture
from kiosk.replay.script import Seed, read_script
from kiosk.textio import read_text
from kiosk.views.screen.screen import Screen

SCRIPT = Path("docs/images/demo.txt")
FILM = Path("docs/images/demo.gif")
FILM_SIZE = (880, 495)
SETTINGS = '[game]\nstart = "3,5,6,2"\nthink_seconds = 0.8\n[screen]\nsize = "1280x720"'
THEMES = Path("docs/images/themes.png")
SHORTEST_FRAME = 0.02  # browsers slow down anything shorter


class Camera:
    """A view that keeps each frame that the screen draws, with its time."""

    def __init__(self, exhibit: MockExhibit) -> None:
        self._surface = pygame.Surface(FILM_SIZE, depth=32)
        look = make_look(exhibit.settings, exhibit.languages, show_keys=False)
        self._screen = Screen(self._surface, look)
        self._picture = exhibit.loop.picture
        self.frames: list[tuple[float, Image.Image]] = []

    @property
    def deadline(self) -> float:
        return self._screen.deadline

    def step(self, now: float) -> tuple[()]:
        self.show(self._picture, now)
        return ()

    def show(self, picture: Picture, now: float) -> None:
        self._picture = picture
        if self._screen.show(picture, now):
            if self.frames and now - self.frames[-1][0] < SHORTEST_FRAME:
                now = self.frames.pop()[0]
            pixels = pygame.image.tobytes(self._surface, "RGB")
            self.frames.append((now, Image.frombytes("RGB", FILM_SIZE, pixels)))


def save_film(frames: list[tuple[float, Image.Image]], end: float) -> None:
    """One palette and no dithering, so that a frame stores only what changed."""
    times, images = zip(*frames, strict=True)
    samples = images[:: len(images) // 12]
    strip = Image.new("RGB", (FILM_SIZE[0], FILM_SIZE[1] * len(samples)))
    for index, image in enumerate(samples):
        strip.paste(image, (0, index * FILM_SIZE[1]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    lengths = [round(1000 * (b - a)) for a, b in zip(times, (*times[1:], end), strict=True)]
    first.save(FILM, save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


def save_themes() -> None:
    """A line for each example theme: attract, and its first card."""
    configs, (width, height) = sorted(Path("examples/themes").glob("*/config.toml")), FILM_SIZE
    sheet = Image.new("RGB", (2 * width + 8, len(configs) * (height + 8) - 8), "grey")
    for line, config in enumerate(configs):
        with MockExhibit(load(config), seed=1) as exhibit:
            camera = Camera(exhibit)
            camera.show(exhibit.loop.picture, 0)
            while not isinstance(exhibit.loop.picture.body, Card):
                exhibit.wait(1)
            camera.show(exhibit.loop.picture, 1)
        for column, (_, image) in enumerate(camera.frames):
            sheet.paste(image, (column * (width + 8), line * (height + 8)))
    sheet.save(THEMES, optimize=True)


def save_examples() -> None:
    """Each build's picture, with a move marked, and its panel."""
    for config in Path("examples").glob("*/config.toml"):
        settings, picture = load(config), config.with_name("cabinet.png")
        with MockExhibit(settings, seed=1) as exhibit:
            exhibit.press("go")
            exhibit.wait(4)
            exhibit.press("row2")
            exhibit.wait(0.3)
            exhibit.screenshot(picture, of_cabinet=True)
        Image.open(picture).convert("RGB").quantize(255, kmeans=2).save(picture, optimize=True)
        if not plan_panel(settings).is_empty:
            write_panel(config.with_name("panel.svg"), settings)


def main() -> None:
    save_examples()
    save_themes()
    seed, *steps = read_script(read_text(SCRIPT), str(SCRIPT))
    assert isinstance(seed, Seed), "the script must begin with its seed"
    with MockExhibit(parse(SETTINGS, Path("config.toml")), seed.number) as exhibit:
        exhibit.devices.view = camera = Camera(exhibit)
        for step in steps:
            exhibit.perform(step)
        save_film(camera.frames, exhibit.clock.now())
    print(f"{FILM}: {len(camera.frames)} frames, {FILM.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
