"""What some HTML would cost the cleaner, whose parser has no limits of its own."""

import re

_TAG = re.compile(r"""<(/?)([a-zA-Z][^\s/>]*+)((?:[^>"']++|"[^"]*+"?|'[^']*+'?)*+)""")
_ATTRIBUTE = re.compile(r"""[^\s"'/]++|"[^"]*+"|'[^']*+'""")
_EMPTY = frozenset({"br", "hr", "wbr", "col", "input", "path", "circle", "rect", "line"})
_REOPENED = frozenset("a b big code em font i nobr s small strike strong tt u".split())
_NODE_SIZE = 30


def parsing_cost(html: str) -> int:
    """In the parts of a `Budget`.

    At each tag the parser may look through all that are open, and copy those that style text. It
    also compares each attribute with all before it.
    """
    opened: dict[str, list[int]] = {}
    weight = total = 0
    for closing, typed_name, attributes in _TAG.findall(html):
        name = typed_name.lower()
        if len(attributes) > 1000:
            total += len(_ATTRIBUTE.findall(attributes)) ** 2 // 10
        if closing:
            weight -= opened[name].pop() if opened.get(name) else 0
        elif name not in _EMPTY:
            own = 10 * (_NODE_SIZE + len(attributes)) if name in _REOPENED else 1
            opened.setdefault(name, []).append(own)
            weight += own
        total += weight
    return total // 100
