"""Pictures drawn for tests."""

import io

from PIL import Image


def picture(size=(40, 20), colour="red", kind="PNG", mode="RGB", **options):
    encoded = io.BytesIO()
    Image.new(mode, size, colour).save(encoded, kind, **options)
    return encoded.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
