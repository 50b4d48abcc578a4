"""`python convert.py FILE WIDTH HEIGHT` prints an upright PNG or JPEG of at most that size.

It runs as a process of its own, so the memory that a large photo needs is freed when it ends, and
a damaged file cannot stop the exhibit. It imports nothing from `kiosk`. When it refuses a file it
prints the reason and exits with status 2.
"""

import io
import os
import sys
import warnings
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

MOST_JPEG_PIXELS = 65_000_000  # a JPEG can be decoded at a fraction of its size
MOST_OTHER_PIXELS = 25_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
HEIC_MARKS = (b"ftyphei", b"ftypmif")
DAMAGED = "This picture is damaged, or is of a kind that cannot be shown. Save it as JPEG or PNG."


class TooManyPixels(Exception):
    pass


def open_svg(path: Path, box: tuple[int, int]) -> Image.Image:
    from resvg_py import svg_to_bytes

    png = svg_to_bytes(svg_path=str(path), width=box[0], height=box[1], dpi=96)
    return Image.open(io.BytesIO(png))


def open_photo(path: Path, box: tuple[int, int]) -> Image.Image:
    formats: tuple[str, ...] = FORMATS
    with path.open("rb") as file:
        if file.read(11).endswith(HEIC_MARKS):  # what an iPhone saves, whatever the file's name
            from pillow_heif import register_heif_opener

            register_heif_opener()
            formats = ("HEIF",)
    Image.MAX_IMAGE_PIXELS = None  # the limits below are lower
    image = Image.open(path, formats=formats)
    most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_OTHER_PIXELS
    if image.width * image.height > most:
        raise TooManyPixels(
            f"This picture is {image.width} by {image.height}, which is over the limit of "
            f"{most // 10**6} million pixels. Save a smaller copy."
        )
    shrink = max(box) / max(image.size)
    image.draft(None, (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))
    return image


def in_screen_colours(image: Image.Image) -> Image.Image:
    """As sRGB. Phones save a wider range of colours, and logos for print are CMYK."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.point(lambda value: value / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile and image.mode in (mode, "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
        except ImageCms.PyCMSError:
            pass  # the picture is still usable without its profile
    return image if image.mode == mode else image.convert(mode)


def convert(path: Path, box: tuple[int, int]) -> bytes:
    image = open_svg(path, box) if path.suffix.lower() == ".svg" else open_photo(path, box)
    ImageOps.exif_transpose(image, in_place=True)
    image = in_screen_colours(image)
    image.thumbnail(box, Image.Resampling.LANCZOS)
    image.info.clear()  # a phone photo also holds the place where it was taken
    output = io.BytesIO()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(output, "PNG")
    elif image.getcolors(4096):  # a drawing, whose edges JPEG would blur
        image.convert("RGB").save(output, "PNG")
    else:
        image.convert("RGB").save(output, "JPEG", quality=90)
    return output.getvalue()


def main(file: str, width: str, height: str) -> int:
    if sys.platform != "win32":
        os.nice(10)  # low priority, so that the exhibit still answers presses quickly
    warnings.simplefilter("ignore")
    try:
        sys.stdout.buffer.write(convert(Path(file), (int(width), int(height))))
    except Exception as error:  # each decoder has its own errors for a damaged file
        print(error if isinstance(error, TooManyPixels) else DAMAGED)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
