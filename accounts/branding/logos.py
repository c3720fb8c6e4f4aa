"""A logo is drawn again as a PNG, so that nothing of the uploaded file but its picture is ever served."""

from io import BytesIO

from PIL import Image, ImageOps

from accounts.errors import Refused

FORMATS = ("PNG", "JPEG", "WEBP")
LARGEST_MEGABYTES = 1  # in base64 it still fits the 2.5 MB that Django allows a body
LARGEST_BYTES = LARGEST_MEGABYTES * 2**20
MOST_PIXELS = 4096 * 4096  # 64 MB once it is decoded
KEPT_WITHIN = (960, 320)  # sharp at three times the size at which it is shown
TOO_MANY_PIXELS = "The logo has too many pixels. Save it at 4,096 by 4,096 or smaller."


def redrawn(upload: bytes) -> bytes:
    if len(upload) > LARGEST_BYTES:
        raise Refused(f"A logo has at most {LARGEST_MEGABYTES} MB. Save it at a smaller size.")
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refused(TOO_MANY_PIXELS)
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):  # the last is Pillow's word for a broken PNG
        raise Refused("The logo is damaged, or is not a PNG, JPEG or WebP. Save it as one of them.") from None
    picture.thumbnail(KEPT_WITHIN)
    picture.info.clear()
    picture.save(kept := BytesIO(), "PNG")
    return kept.getvalue()
