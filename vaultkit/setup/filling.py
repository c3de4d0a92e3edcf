"""Fills the blanks of a vault's own template, as text. Nothing in it is run."""

import re
from datetime import datetime

import msgspec

_BLANK = re.compile(
    r"\{\{ *(?P<name>title|date|time) *(?::(?P<format>[^{}\n]*))?\}\}"
    r"|<%[-_]? *tp\.file\.(?P<title>title) *[-_]?%>"
    r"""|<%[-_]? *tp\.date\.now\((?:["'](?P<now>[^"'\n]*)["'])?\) *[-_]?%>""",
    re.IGNORECASE,
)
_FRONTMATTER = re.compile(r"---\n(?:.*?\n)??---(?:\n|\Z)", re.DOTALL)
_VALUE = re.compile(r"(?P<lead>[ \t]*(?:- +)?(?:[^\s\"'{<][^:{<]*: +)?)(?P<value>.*)")
_QUOTED_OR_BLANK = re.compile(rf"""("[^"]*"|'[^']*')|{_BLANK.pattern}""", re.IGNORECASE)
_PLAIN = re.compile(r"(?!(?i:true|false|null)$)[^\W\d][\w .()/-]*|\d{4}-\d\d-\d\d[\dT:]*")
_MOMENT = re.compile(r"\[([^\[\]]*)\]|Y{4}|YY|M{1,4}|Do|DD?|d{3,4}|HH?|hh?|mm|ss|[Aa]")
_STRFTIME = {
    "YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "DD": "%d", "dddd": "%A",
    "ddd": "%a", "HH": "%H", "hh": "%I", "mm": "%M", "ss": "%S", "A": "%p",
}  # fmt: skip


class Blanks(msgspec.Struct, frozen=True):
    title: str
    now: datetime
    date_format: str = ""
    time_format: str = ""

    def fill(self, text: str) -> str:
        return _BLANK.sub(self._value, text)

    def _value(self, blank: re.Match[str]) -> str:
        name = (blank["name"] or blank["title"] or "date").lower()
        if name == "title":
            return self.title
        usual = self.time_format or "HH:mm" if name == "time" else self.date_format or "YYYY-MM-DD"
        return _MOMENT.sub(self._part, (blank["format"] or blank["now"] or usual).strip())

    def _part(self, token: re.Match[str]) -> str:
        """Of a date, by the letters of Moment.js, which Obsidian uses."""
        letters, day = token[0], self.now.day
        if token[1] is not None:
            return token[1]
        if letters == "Do":
            ending = {1: "st", 2: "nd", 3: "rd"}.get(day % 10 if day // 10 != 1 else 0, "th")
            return f"{day}{ending}"
        if letters == "a":
            return self.now.strftime("%p").lower()
        if letters in _STRFTIME:
            return self.now.strftime(_STRFTIME[letters])
        return str(int(self.now.strftime(_STRFTIME[letters * 2])))


def filled(template: str, blanks: Blanks) -> str:
    end = frontmatter.end() if (frontmatter := _FRONTMATTER.match(template)) else 0
    properties = (_filled_property(line, blanks) for line in template[:end].split("\n"))
    return "\n".join(properties) + blanks.fill(template[end:])


def with_type(text: str, kind: str) -> str:
    line = f"type: {kind}\n"
    if frontmatter := _FRONTMATTER.match(text):
        others = re.sub(r"(?im)^type *:[ \t]*\n", "", frontmatter[0][4:])
        return f"---\n{line}{others}{text[frontmatter.end() :]}"
    return f"---\n{line}---\n{text}"


def _filled_property(line: str, blanks: Blanks) -> str:
    """What is filled in stays text, whatever YAML would make of it."""
    parts = _VALUE.fullmatch(line)
    if not parts or not _BLANK.search(value := parts["value"]):
        return line
    if value[0] in "\"'[":
        return parts["lead"] + _QUOTED_OR_BLANK.sub(lambda m: _scalar(m[0], blanks), value)
    return parts["lead"] + _scalar(value.rstrip(), blanks)


def _scalar(typed: str, blanks: Blanks) -> str:
    if typed[0] == "'":
        return "'" + _BLANK.sub(lambda m: blanks.fill(m[0]).replace("'", "''"), typed[1:-1]) + "'"
    text = blanks.fill(typed)
    return text if typed[0] == '"' or _PLAIN.fullmatch(text) else msgspec.json.encode(text).decode()
