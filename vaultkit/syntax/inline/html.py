"""HTML tags, HTML comments and `<autolinks>`, in which nothing else counts."""

from vaultkit.syntax.inline.scan import Scan

_ATTRIBUTE = r"""\s++[a-zA-Z_:][\w:.-]*+(?:\s*+=\s*+(?:[^"'=<>`\s]++|'[^']*+'|"[^"]*+"))?"""
_AUTOLINK = r"[A-Za-z0-9+.-]{1,31}:[^<>\s]*+"
TAG_OR_AUTOLINK = rf"<[A-Za-z](?:{_AUTOLINK}|[A-Za-z0-9-]*+(?:{_ATTRIBUTE}){{0,200}}+\s*+/?)>"


def html_comment(scan: Scan, at: int, end: int) -> int:
    text = scan.text
    if not text.startswith("<!--", at, end):
        return at + 1
    scan.comment_signs.append(at)
    closer = -1 if scan.no_html_closer else text.find("-->", at + 2, end)
    if closer < 0:
        scan.no_html_closer = scan.stray_sign = True
        return at + 4
    scan.comments.append((at, closer + 3))
    return closer + 3
