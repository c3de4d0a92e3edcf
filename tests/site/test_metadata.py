"""Pillow writes the pictures and reads them back."""

import io
import random

import pytest
from PIL import Image, ImageOps, PngImagePlugin

from tests.site.sites import BuiltSite
from vaultkit.site.metadata import without_metadata
from vaultkit.site.urls import attachment_url

DESCRIPTION, ORIENTATION = 0x010E, 0x0112


def picture(kind, secret="ZZ", orientation=6, **options):
    image = Image.frombytes("RGB", (40, 24), random.Random(1).randbytes(40 * 24 * 3))
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.update({DESCRIPTION: secret * 9, ORIENTATION: orientation})
    text.add_text("Comment", secret * 9)
    stream, said = io.BytesIO(), secret.encode() * 9
    image.save(stream, kind, exif=exif, pnginfo=text, comment=said, xmp=said, **options)
    return stream.getvalue()


def seen(data):
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    return image.size, image.tobytes()


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("PNG", {}),
        ("JPEG", {}),
        ("JPEG", {"progressive": True, "restart_marker_blocks": 1}),
        ("WEBP", {"orientation": 1}),
    ],
)
def test_a_picture_looks_the_same_whatever_its_metadata_said(kind, options):
    original = picture(kind, **options)
    published = without_metadata("a", original)
    assert seen(published) == seen(original)
    assert b"ZZZZ" in original
    assert published == without_metadata("a", picture(kind, "other", **options) + b"a preview")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_that_is_cut_short_raises_nothing_and_does_not_grow(kind):
    data = picture(kind)
    for length in range(0, len(data), 7):
        assert len(without_metadata("a", data[:length])) <= length


def test_a_drawing_loses_its_source_and_comments():
    drawn = '<text>Mill</text><style><![CDATA[a::after { content: "<!--" }]]></style></svg>'
    saved = f'<svg content="ZZ"><!-- ZZ --><metadata id="m"><a>ZZ</a></metadata><metadata/>{drawn}'
    assert without_metadata("a.SVG", saved.encode()) == f"<svg>{drawn}".encode()


def test_the_site_gets_the_picture_without_it(make_vault):
    vault = make_vault({"A.md": "![[map.jpg]]", "map.jpg": picture("JPEG")})
    published = BuiltSite(vault, "--publish", ".").files[attachment_url("map.jpg")]
    assert b"ZZZZ" not in published
    assert seen(published) == seen(picture("JPEG"))
