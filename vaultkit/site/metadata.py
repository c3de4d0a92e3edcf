"""A picture without what it holds beside its pixels.

A cropped map can carry a thumbnail of the whole one, and an exported diagram its source. Nothing is
encoded again, so the picture stays exactly as it was. Parts are kept by name, and all others go.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_KEPT = frozenset(
    b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT pHYs acTL fcTL fdAT".split()
)
_WEBP_KEPT = frozenset([b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP"])
_WEBP_METADATA_FLAGS = 0b1100

_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_JPEG_END, _JPEG_SCAN, _JPEG_EXIF = 0xD9, 0xDA, 0xE1
_JPEG_EXTRAS = range(0xE0, 0xFF)
_JPEG_KEPT = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_EXIF = b"Exif\0\0"
_ORIENTATION = 0x0112

_SVG_EXTRAS = re.compile(
    rb"(?P<kept><!\[CDATA\[.*?(?:\]\]>|\Z))|<!--.*?(?:-->|\Z)"
    rb"|<metadata\b(?:[^<>]*?/>|.*?(?:</metadata\s*+>|\Z))"
    rb"""|\s(?:content|(?:sodipodi:docname|inkscape:export-filename))=(?:"[^"]*+"|'[^']*+')""",
    re.DOTALL,
)


def without_metadata(name: str, data: bytes) -> bytes:
    """For PNG, JPEG, WebP and SVG. Browsers go by the first bytes, and so does this."""
    if data.startswith(_PNG) and data[12:16] == b"IHDR":
        return b"".join(_png(data))
    if data.startswith(b"\xff\xd8\xff") and bytes([0xFF, _JPEG_SCAN]) in data:
        return b"".join(_jpeg(data))
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        body = b"".join(_webp(data))
        return b"RIFF" + struct.pack("<I", len(body)) + body
    if name.lower().endswith(".svg"):
        return _SVG_EXTRAS.sub(lambda match: match["kept"] or b"", data)
    return data


def _png(data: bytes) -> Iterator[bytes]:
    yield _PNG
    at, kind = len(_PNG), b""
    while at < len(data) and kind != b"IEND":
        end, kind = at + 12 + int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if kind in _PNG_KEPT:
            yield data[at:end]
        elif kind == b"eXIf" and (exif := _only_orientation(data[at + 8 : end - 4])):
            yield struct.pack(">I", len(exif)) + kind + exif + zlib.crc32(kind + exif).to_bytes(4)
        at = end


def _webp(data: bytes) -> Iterator[bytes]:
    yield b"WEBP"
    at = 12
    while at < len(data):
        kind, size = data[at : at + 4], int.from_bytes(data[at + 4 : at + 8], "little")
        chunk = bytearray(data[at : at + 8 + size + size % 2])
        at += 8 + size + size % 2
        if kind == b"VP8X" and len(chunk) > 8:
            chunk[8] &= ~_WEBP_METADATA_FLAGS
        if kind in _WEBP_KEPT:
            yield bytes(chunk)


def _jpeg(data: bytes) -> Iterator[bytes]:
    """It stops at the first picture's end, after which cameras put previews and films."""
    yield data[:2]
    at, kind = 2, 0
    while kind != _JPEG_END:
        marker = _JPEG_MARKER.search(data, at)
        if kind == _JPEG_SCAN:
            yield data[at : marker.start() if marker else None]
        if marker is None:
            return
        kind, at = marker[0][1], marker.end()
        end = at if kind == _JPEG_END else at + int.from_bytes(data[at : at + 2])
        content = data[at + 2 : end]
        if kind not in _JPEG_EXTRAS or content.startswith(_JPEG_KEPT):
            yield data[marker.start() : end]
        elif kind == _JPEG_EXIF and (exif := _only_orientation(content.removeprefix(_EXIF))):
            yield marker[0] + struct.pack(">H", 2 + len(_EXIF + exif)) + _EXIF + exif
        at = end


def _only_orientation(exif: bytes) -> bytes:
    """Exif data that says only which way is up, without which a photograph lies on its side."""
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        [table] = struct.unpack_from(f"{order}I", exif, 4)
        [count] = struct.unpack_from(f"{order}H", exif, table)
        for entry in range(table + 2, table + 2 + 12 * count, 12):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", exif, entry)
            if tag == _ORIENTATION:
                return b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, tag, 3, 1, value, 0, 0)
    return b""
