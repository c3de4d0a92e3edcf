"""An expression as a player would write it: `(Grit 6 + Poise 3) / 2, rounded up`."""

from collections.abc import Callable

from vaultkit.formula.tree import Expression
from vaultkit.wording import listed

Naming = Callable[[Expression], str]
"""Words for a name, or for a chain of members such as `a.b`."""

_LOOSEST, _LOGIC, _COMPARISON, _SUM, _PRODUCT, _TIGHTEST = range(6)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "%": _PRODUCT}
_SYMBOLS = {"*": "×", "-": "−", "<=": "≤", ">=": "≥", "!=": "≠", "%": "modulo"}
_LIKENESS = {"=": "is", "!=": "is not"}
_FORMS = {
    ("ceil", 1): "{}, rounded up",
    ("floor", 1): "{}, rounded down",
    ("round", 1): "{}, rounded",
    ("length", 1): "the number of {}",
    ("sum", 1): "the sum of {}",
    ("chance", 1): "the chance that {}",
    ("clamp", 3): "{}, held between {} and {}",
    ("default", 2): "{}, or else {}",
    ("choice", 3): "{1} if {0}, otherwise {2}",
}
_EXTREMES = {"max": ("higher", "highest"), "min": ("lower", "lowest")}
_READABLE = {"name", "number", "string", "dice", "binary", "logic", "not", "negate"}


def is_readable(expression: Expression) -> bool:
    """Whether its words would be free of code."""
    kind, text, parts = expression.kind, expression.text, expression.parts
    if kind == "member":
        return parts[0].kind in ("name", "member") and is_readable(parts[0])
    is_worded = kind == "call" and (text in _EXTREMES or (text, len(parts)) in _FORMS)
    return (kind in _READABLE or is_worded) and all(map(is_readable, parts))


def in_words(expression: Expression, naming: Naming, binding: int = _LOOSEST) -> str:
    text, own = _worded(expression, naming)
    return f"({text})" if own < binding else text


def _worded(expression: Expression, naming: Naming) -> tuple[str, int]:
    kind, text, parts = expression.kind, expression.text, expression.parts
    if kind in ("name", "member"):
        return naming(expression), _TIGHTEST
    if kind == "binary" and text in _LIKENESS and parts[1].kind == "string":
        return f"{in_words(parts[0], naming, _SUM)} {_LIKENESS[text]} {parts[1].text}", _COMPARISON
    if kind in ("binary", "logic"):
        own = _LOGIC if kind == "logic" else _BINDING.get(text, _COMPARISON)
        # Readers do not agree on whether "and" or "or" comes first.
        is_mixed = kind == parts[0].kind == "logic" and parts[0].text != text
        left = in_words(parts[0], naming, own + is_mixed)
        right = in_words(parts[1], naming, own + 1)
        return f"{left} {_SYMBOLS.get(text, text)} {right}", own
    if kind == "not" and parts[0].kind == "binary" and parts[0].text == "=":
        return _worded(Expression("binary", "!=", parts[0].parts), naming)
    if kind in ("not", "negate"):
        sign = "not " if kind == "not" else "−"
        return sign + in_words(parts[0], naming, _TIGHTEST), _PRODUCT
    words = [in_words(part, naming, _LOGIC) for part in parts]
    if kind == "call":
        return _call(text, words)
    if kind == "index":
        return f"{words[0]}[{words[1]}]", _TIGHTEST
    if parts:
        return listed(words), _LOOSEST
    return (f'"{text}"' if kind == "string" else text), _TIGHTEST


def _call(name: str, words: list[str]) -> tuple[str, int]:
    if name in _EXTREMES:
        return f"the {_EXTREMES[name][len(words) != 2]} of {listed(words)}", _LOOSEST
    if form := _FORMS.get((name, len(words))):
        return form.format(*words), _LOOSEST
    return f"{name}({', '.join(words)})", _TIGHTEST
