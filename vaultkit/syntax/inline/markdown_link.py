"""`[text](path)`, `![text](path)`, and `[text][label]` with its `[label]: path`."""

import re
from urllib.parse import unquote

from vaultkit.patterns import lazy_regex
from vaultkit.syntax.inline.scan import FoundLink, Scan
from vaultkit.syntax.inline.wikilink import split_destination

_SCHEME = r"(?:[A-Za-z][A-Za-z0-9+.-]*+:|//)"
EXTERNAL = lazy_regex(_SCHEME)

_BARE = r"[^\x00-\x20()\\]++|\\[^\x00-\x20]?"
_BALANCED = rf"(?:{_BARE}|\((?:{_BARE}|\((?:{_BARE})*+\))*+\))*+"
_DESTINATION = rf"(?:<(?P<angled>(?:[^<>\\\n]++|\\.)*+)>|(?!<)(?P<bare>{_BALANCED}))"
_TITLE = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|\((?:[^()\\]++|\\.)*+\)"""
_SPACE = r"[ \t]*+(?:\n[ \t>]*+)?"
_TAIL = lazy_regex(rf"\]\({_SPACE}{_DESTINATION}{_SPACE}(?:(?:{_TITLE}){_SPACE})?\)")
_DEFINITION = lazy_regex(rf"\[(?:[^\]\\]++|\\[\s\S])*+\]:{_SPACE}{_DESTINATION}")
_LABEL = lazy_regex(r"\[([^\[\]]*+)\]")
_LONGEST_LABEL = 999
PLAIN_EXTERNAL = rf"""\[[^\[\]\\`$<#%]*+\]\({_SCHEME}[^\x00-\x20()\\]*+(?: "[^"\\]*+")?\)"""
"""Most links are plain ones to the web, which the scanner passes over."""
# JavaScript's decodeURI leaves these encoded.
_RESERVED = lazy_regex(r"%(?=2[346BCF]|3[ABDF]|40)", re.IGNORECASE)


def open_bracket(scan: Scan, at: int, end: int) -> int:
    scan.brackets.append(at)
    return at + 1


def close_bracket(scan: Scan, at: int, end: int) -> int:
    if not scan.brackets:
        return at + 1
    opener = scan.brackets.pop()
    embed = scan.embeds(opener)
    tail = _TAIL.match(scan.text, at, end)
    if tail is None:
        return _use_label(scan, opener, at, end) if scan.defined else at + 1
    if not embed:
        # A link holds no other link, though it may hold an image.
        scan.brackets.clear()
    _add(scan, tail, opener - embed, _text(scan, opener, at), embed)
    return tail.end()


def definition(scan: Scan, label: str, start: int, end: int) -> None:
    """Records a definition as one link, however many use it: its path is typed only once."""
    match = _DEFINITION.match(scan.text, start, end)
    if match and label in scan.used:
        _add(scan, match, start, *scan.used.pop(label))


def _text(scan: Scan, opener: int, closer: int) -> str:
    """Cut short, or images within images would each copy all the rest."""
    text = scan.text[opener + 1 : min(closer, opener + 1 + _LONGEST_LABEL)]
    scan.budget.left -= len(text) // 30
    return text


def _use_label(scan: Scan, opener: int, at: int, end: int) -> int:
    from markdown_it.common.utils import normalizeReference

    text = _text(scan, opener, at)
    second = _LABEL.match(scan.text, at + 1, end)
    label = normalizeReference((second and second[1]) or text)
    if label not in scan.defined:
        return at + 1
    scan.used.setdefault(label, (text, scan.embeds(opener)))
    return second.end() if second else at + 1


def _add(scan: Scan, match: re.Match[str], start: int, display: str, embed: bool) -> None:
    from markdown_it.common.utils import unescapeAll

    group = "bare" if match["angled"] is None else "angled"
    destination = unescapeAll(match[group]).strip()
    if not destination or EXTERNAL.match(destination):
        return
    target, subpath = split_destination(decode_uri(destination))
    place = (start, match.end(), *match.span(group))
    scan.links.append(FoundLink(target, subpath, display, embed, "markdown", *place))


def decode_uri(destination: str) -> str:
    try:
        return unquote(_RESERVED.sub("%25", destination), errors="strict")
    except UnicodeDecodeError:
        return destination
