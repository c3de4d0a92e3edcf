"""Where each thing stands in the site.

A name is a few plain letters to recognise it by and a digest of its path. So it depends on
no other note, and is unique, short and legal on every file system. All pages share one folder, so
that one piece of HTML links rightly from any of them.
"""

import re
from base64 import b32encode
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from unicodedata import normalize

from vaultkit.vault.resolver import note_name

HOME = "index.html"
ALL_TAGS = "tags.html"
NOT_FOUND = "404.html"

_NOT_PLAIN = re.compile(r"[^a-z0-9]+")
_LONGEST_SLUG = 48
_DIGEST_LETTERS = 10


@lru_cache(maxsize=1 << 17)
def stem(kind: str, identity: str, name: str) -> str:
    plain = normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode().replace("'", "")
    slug = _NOT_PLAIN.sub("-", plain).strip("-")[:_LONGEST_SLUG].rstrip("-")
    digest = blake2b(normalize("NFC", f"{kind}:{identity}").encode(), digest_size=10).digest()
    return f"{slug or kind}-{b32encode(digest)[:_DIGEST_LETTERS].decode().lower()}"


@lru_cache(maxsize=1 << 17)
def note_url(path: str) -> str:
    return f"{stem('note', path, note_name(path))}.html"


def twins(paths: Iterable[str]) -> set[str]:
    """Those that would share an address with an earlier file or folder.

    macOS and Linux may spell an accent in two ways, and a name's address is the same in both.
    """
    spellings: dict[str, str] = {}
    return {
        path
        for path in sorted(path for path in paths if not path.isascii())
        for part in accumulate(path.split("/"), "{}/{}".format)
        if spellings.setdefault(normalize("NFC", part), part) != part
    }


def attachment_url(path: str) -> str:
    name, _, extension = note_name(path).rpartition(".")
    return f"files/{stem('file', path, name)}.{extension.lower()}"


def folder_url(folder: str) -> str:
    """The vault's root is the folder with no name."""
    return f"{stem('folder', folder, folder.rpartition('/')[2])}.html" if folder else "browse.html"


def tag_url(tag: str) -> str:
    return f"{stem('tag', tag, f'tag {tag}')}.html"


def backlinks_url(path: str) -> str:
    return f"{stem('links', path, f'links to {note_name(path)}')}.html"


def later_page_url(first: str, number: int) -> str:
    """Of a list that runs over several pages."""
    return first if number == 1 else f"{first.removesuffix('.html')}.{number}.html"


def glance_url(url: str) -> str:
    """The script with a note's preview and graph, which it shares with a few other notes."""
    return f"data/glance-{url[-7:-5]}.js"
