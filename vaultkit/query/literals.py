"""What Dataview makes of the values of properties and inline fields."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from vaultkit.formula.values import Value, exact, tidy
from vaultkit.query.dates import DATE, read_date
from vaultkit.query.durations import DURATION, NUMBER, read_duration
from vaultkit.query.names import LINK, Destination, clean_name, destination_of

Linker = Callable[[Destination], Value]

TAG = r"""#[^\u2000-\u206f\u2e00-\u2e7f'!"#$%&()*+,.:;<=>?@^`{|}~\[\]\\\s]*"""
_LINK = re.compile(LINK)
_ATOM = re.compile(
    rf'(?P<date>{DATE})|(?P<duration>{DURATION})|(?P<text>"(?:\\.|[^"\\])*+")|(?P<tag>{TAG})'
    rf"|(?P<link>{LINK})|(?P<flag>[Tt]rue|[Ff]alse)|(?P<number>{NUMBER})|null"
)
_COMMA = re.compile(r"\s*+,\s*+")


def property_value(value: Any, link: Linker) -> Value:
    if isinstance(value, list):
        return [property_value(item, link) for item in value]
    if isinstance(value, dict):
        return {key: property_value(item, link) for key, item in value.items()}
    if not isinstance(value, str):
        return exact(value)
    if _LINK.fullmatch(value):
        return link(destination_of(value))
    read = read_date(value) or read_duration(value)
    return value if read is None else read


def inline_value(text: str, link: Linker) -> Value:
    """One value, several with commas between, or else the text as it is."""
    values: list[Value] = []
    at = 0
    while atom := _ATOM.match(text, at):
        values.append(_atom(atom, link))
        if atom["date"] and values[-1] is None:
            break
        if atom.end() == len(text):
            return values if at else values[0]
        if not (comma := _COMMA.match(text, atom.end())):
            break
        at = comma.end()
        if at == len(text) and len(values) == 1:
            return values
    return text or None


def _atom(atom: re.Match[str], link: Linker) -> Value:
    text = atom[0]
    match atom.lastgroup:
        case "date":
            return read_date(text)
        case "duration":
            duration = read_duration(text)
            return duration and duration.normalized()
        case "text":
            return re.sub(r'\\(["\\])', r"\1", text[1:-1])
        case "link":
            return link(destination_of(text))
        case "flag":
            return text.lower() == "true"
        case "number":
            return tidy(Fraction(text))
    # The word null stays text here, as it does in Dataview.
    return text


class FieldValues:
    """Each is worked out when first asked for. A name given twice makes a list."""

    def __init__(
        self, properties: dict[str, Any], inline: Iterable[tuple[str, str]], link: Linker
    ) -> None:
        self._link = link
        self._values: dict[str, Value] = {}
        self.typed: dict[str, list[tuple[Callable[[Any, Linker], Value], Any]]] = {
            key: [(property_value, value)] for key, value in properties.items()
        }
        for key, text in inline:
            self.typed.setdefault(key, []).append((inline_value, text))
        as_written = dict(self.typed)
        for key, typed in as_written.items():
            if (name := clean_name(key)) and name not in as_written:
                self.typed.setdefault(name, []).extend(typed)

    def __contains__(self, name: str) -> bool:
        return name in self.typed

    def __getitem__(self, name: str) -> Value:
        if name not in self._values:
            values = [read(typed, self._link) for read, typed in self.typed[name]]
            self._values[name] = values[0] if len(values) == 1 else values
        return self._values[name]
