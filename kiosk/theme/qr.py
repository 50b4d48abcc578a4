"""The staff's link as a QR code, for the screen and for paper."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def qr_code(link: str) -> "QRCode":
    import segno  # only an exhibit with a link pays for the import

    return segno.make_qr(link, encoding="utf-8")
