"""All that a sheet is made from. The cache keeps it, so that using a sheet needs no parsing."""

import zlib

import msgspec
from msgspec import Struct

from vaultkit.sheets.entries import Entries, Entry, Listing, Source
from vaultkit.sheets.near_numbers import Mention

MAX_SHEET_LINES = 20_000


def is_too_long(text: str) -> bool:
    return text.count("\n") >= MAX_SHEET_LINES


class Gathered(Struct, frozen=True, array_like=True):
    singles: tuple[Entry, ...] = ()
    listings: tuple[Listing, ...] = ()
    near_listings: tuple[Listing, ...] = ()
    unread: tuple[tuple[Mention, Source], ...] = ()
    beside_numbers: dict[str, int] = {}
    too_long: bool = False

    @classmethod
    def of(cls, entries: Entries) -> "Gathered":
        return cls(
            tuple(entries.singles),
            tuple(entries.listings),
            tuple(entries.near_listings),
            tuple(entries.unread),
            entries.beside_numbers,
        )

    def encoded(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)

    @staticmethod
    def decoded(data: bytes) -> "Gathered":
        return msgspec.msgpack.decode(zlib.decompress(data), type=Gathered)
