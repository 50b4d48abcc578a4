"""The theme's logo and photos as surfaces. They are read on another thread, never on the loop's."""

import io
import logging
import math
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from threading import Lock, Thread

import pygame
from pygame import Surface

from kiosk.errors import BadInput
from kiosk.theme.files import read_picture

Size = tuple[int, int]
SURFACES_KEPT = 3  # the logo at two sizes, and one photo
SIZE_STEP = 400  # pixels; so that a file is not read again for each size of a window being dragged

log = logging.getLogger(__name__)


class Photos:
    def __init__(self, in_background: bool = False) -> None:
        self.failed: set[Path] = set()
        self.awaited = False  # set when a picture is asked for before it is ready
        self._in_background = in_background
        self._files: dict[tuple[Path, Size], bytes] = {}  # upright and small, but still compressed
        self._one_at_a_time = Lock()  # so that only one large photo is ever in memory
        self._start = lru_cache(maxsize=SURFACES_KEPT)(self._start_loading)

    def fitted(self, path: Path, size: Size) -> Surface | None:
        """The picture, as large as fits in `size`. `None` while it loads, or if it failed."""
        if path in self.failed:
            return None
        future = self._start(path, size)
        if not future.done():
            self.awaited = True
            return None
        return future.result()

    def _start_loading(self, path: Path, size: Size) -> Future[Surface | None]:
        future: Future[Surface | None] = Future()

        def load() -> None:
            try:
                with self._one_at_a_time:
                    future.set_result(self._load(path, size))
            except (BadInput, pygame.error, MemoryError) as error:
                log.warning("%s The exhibit runs without this picture.", error)
                self.failed.add(path)
                future.set_result(None)

        if self._in_background:
            Thread(target=load, name="photo", daemon=True).start()
        else:
            load()
        return future

    def _load(self, path: Path, size: Size) -> Surface:
        width, height = (math.ceil(side / SIZE_STEP) * SIZE_STEP for side in size)
        if (key := (path, (width, height))) not in self._files:
            self._files[key] = read_picture(*key)
        loaded = pygame.image.load(io.BytesIO(self._files[key]))
        fitted = loaded.get_rect().fit((0, 0), size)
        # Scaling gives a transparent picture dark edges, unless its alpha is premultiplied.
        pixels = pygame.Surface(loaded.get_size(), pygame.SRCALPHA)
        pixels.blit(loaded, (0, 0))
        del loaded
        pixels = pixels.premul_alpha()
        return pygame.transform.smoothscale(pixels, (max(1, fitted.w), max(1, fitted.h)))
