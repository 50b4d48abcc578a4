"""`python convert.py FILE WIDTH HEIGHT` prints an upright PNG or JPEG of at most that size.

It runs as a process of its own, so the memory that a large photo needs is freed when it ends, and
a damaged file cannot stop the exhibit. It imports nothing from `kiosk`. When it refuses a file it
prints the reason, if it knows one, and exits with status 2.
"""

import io
import os
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin, UnidentifiedImageError

MOST_JPEG_PIXELS = 65_000_000  # a JPEG can be decoded at a fraction of its size
MOST_OTHER_PIXELS = 25_000_000
MOST_PNG_TEXT_MB = 64  # unpacked; Photoshop stores a picture's whole history there
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
HEIC_START = re.compile(rb"....ftyp(hei|hev|mif|msf)", re.DOTALL)
# Figma gives each colour twice. resvg draws the second as black, where it should keep the first.
WIDE_COLOUR = re.compile(r";\s*[\w-]+\s*:\s*color\([^()]*\)")
SUBSTITUTE_FONT = "Atkinson Hyperlegible"  # ours, so every computer has it


class TooLarge(Exception):
    pass


def open_svg(path: Path, box: tuple[int, int]) -> Image.Image:
    from resvg_py import svg_to_bytes

    svg = ElementTree.tostring(ElementTree.parse(path).getroot(), "unicode")  # resvg needs UTF-8
    png = svg_to_bytes(
        WIDE_COLOUR.sub("", svg),
        resources_dir=str(path.parent),
        width=box[0],
        height=box[1],
        dpi=96,
        font_dirs=[str(Path(__file__).with_name("fonts"))],
        serif_family=SUBSTITUTE_FONT,  # resvg's last choice, whatever font the text asks for
        log_information=True,  # `check` looks there for what could not be drawn
    )
    return Image.open(io.BytesIO(png))


def open_photo(path: Path, box: tuple[int, int]) -> Image.Image:
    Image.MAX_IMAGE_PIXELS = None  # the limits below are lower
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MOST_PNG_TEXT_MB * 10**6
    try:
        image = Image.open(path, formats=FORMATS)
    except UnidentifiedImageError:
        if not HEIC_START.match(path.read_bytes()):  # what an iPhone saves, whatever its name
            raise
        from pillow_heif import register_heif_opener

        register_heif_opener()
        image = Image.open(path, formats=["HEIF"])
    most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_OTHER_PIXELS
    if image.width * image.height > most:
        raise TooLarge(
            f"This picture is {image.width} by {image.height}, which is over the limit of "
            f"{most // 10**6} million pixels. Save a smaller copy."
        )
    shrink = max(box) / max(image.size)
    image.draft(None, (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))
    return image


def turn_upright(image: Image.Image) -> None:
    image.load()
    with suppress(SyntaxError):  # tags that cannot be read do not spoil the picture
        tags = image.getexif()
        for tag in tags.keys() - {ExifTags.Base.Orientation}:
            del tags[tag]  # Pillow writes the tags back, and fails on one with a strange value
        ImageOps.exif_transpose(image, in_place=True)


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
    turn_upright(image)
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


def reason(error: Exception) -> str:
    """Why a good file was not read. Empty if the file may be damaged."""
    if isinstance(error, ImportError | UserWarning):
        return f"A library for this kind of picture is missing ({error}). Save it as JPEG or PNG."
    if isinstance(error, MemoryError):
        return "There is too little memory to read this picture. Save a smaller copy."
    if "MAX_TEXT" in str(error):
        return f"Its metadata is over the limit of {MOST_PNG_TEXT_MB} MB. Save it with no metadata."
    return str(error) if isinstance(error, TooLarge) else ""


def main(file: str, width: str, height: str) -> int:
    if sys.platform != "win32":
        os.nice(10)  # low priority, so that the exhibit still answers presses quickly
    warnings.simplefilter("ignore")
    warnings.filterwarnings("error", ".* support not installed")  # Pillow, built without a decoder
    with os.fdopen(os.dup(1), "wb") as output:
        os.dup2(2, 1)  # resvg prints its warnings, which must not get into the picture
        try:
            output.write(convert(Path(file), (int(width), int(height))))
        except Exception as error:  # each decoder has its own errors for a damaged file
            output.write(reason(error).encode())
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
