"""A query's text to its tree, on the grammar of formulas."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, v_args

from vaultkit.formula.errors import FormulaError
from vaultkit.formula.evaluator import call_fault
from vaultkit.formula.limits import MAX_DEPTH
from vaultkit.formula.parser import GRAMMAR, ExpressionBuilder, checked_depth, parse_with, unquote
from vaultkit.formula.tree import Expression, walk
from vaultkit.query.dates import CLOCK_FAULT, FROM_THE_CLOCK
from vaultkit.query.errors import UnsupportedError
from vaultkit.query.functions import FUNCTIONS, QUERIES
from vaultkit.query.limits import MAX_QUERY_LENGTH
from vaultkit.query.tree import EVERY_NOTE, Query, Source, Step, Term

LINK_FUNCTION = "link()"
"""Looked up like a name, as it needs the query's own note. No field can be called so."""

_GRAMMAR = rf"""{GRAMMAR}
query: header [FROM source] step*
header: LIST [WITHOUT_ID] [column] | TABLE [WITHOUT_ID] [column (COMMA column)*] | TASK
column: expression [AS (NAME | STRING)]
step: WHERE expression | LIMIT expression | FLATTEN column | GROUP_BY column
    | SORT order (COMMA order)*
order: expression [DIRECTION]
?source: place | source LOGIC place -> combine
?place: STRING -> folder | TAG -> tag | LINK -> linking | OUTGOING LINK ")" -> outgoing
    | ("!" | MINUS) place -> exclude | "(" source ")"
%extend atom: TIME -> time

LIST: /list\b/i
TABLE: /table\b/i
TASK: /task\b/i
WITHOUT_ID.4: /without\s+id\b/i
FROM.4: /from(?![\w-])/i
WHERE.4: /where(?![\w-])/i
LIMIT.4: /limit(?![\w-])/i
FLATTEN.4: /flatten(?![\w-])/i
GROUP_BY.4: /group\s+by\b/i
SORT.4: /sort(?=\s)(?!\s+(?:from|where|as)\s|\s+,)/i
AS.4: /as(?![\w-])/i
DIRECTION.4: /(?:asc|desc)(?:ending)?\b/i
OUTGOING: "outgoing("
TAG: /#[^\s!-,.:-@\[-^`{{-~]*/
TIME.4: /date\(\s*(?:\d{{4}}-\d\d[\d:.TZ+-]*|{FROM_THE_CLOCK})\s*\)|dur\(\s*-?\d[\w\s.,-]*\)/
COMMA: ","
COMMENT.5: /\/\/[^\n]*/
%ignore COMMENT
"""
_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//.*')
_CONSTANTS = ("true", "True", "false", "False", "null")
_NOT_SUPPORTED = {
    re.compile(r"\A\s*calendar\b", re.IGNORECASE): "CALENDAR is not supported",
    re.compile(r"\bfrom\s+csv\(", re.IGNORECASE): "reading a CSV file is not supported",
    re.compile(r"\A(?!\s*+(?://.*+\s*+)*+(?:list|table|task)\b)", re.IGNORECASE): (
        "a query starts with LIST, TABLE or TASK"
    ),
}


@v_args(inline=True)
class _QueryBuilder(ExpressionBuilder):
    def name(self, token: Token) -> Expression:
        return super().name(token) if token in _CONSTANTS else Expression("name", str(token))

    def dice(self, token: Token) -> Expression:
        if not token.startswith("d"):
            raise UnsupportedError("a query cannot roll dice")
        return Expression("name", str(token))

    def invert(self, operand: Expression) -> Expression:
        if operand.kind == "link":
            return Expression("call", "embed", (operand,))
        return super().invert(operand)

    def call(self, name: Token, *arguments: Expression) -> Expression:
        if name not in FUNCTIONS and name != "link":
            raise UnsupportedError(f"the function {name[:40]}() is not supported")
        return Expression("call", LINK_FUNCTION if name == "link" else str(name), arguments)

    def time(self, token: Token) -> Expression:
        function, _, text = token[:-1].partition("(")
        return Expression("call", function, (Expression("string", text.strip()),))

    def folder(self, token: Token) -> Source:
        return Source("folder", unquote(token))

    def tag(self, token: Token) -> Source:
        return Source("tag", token[1:])

    def linking(self, token: Token) -> Source:
        return Source("linking", str(token))

    def outgoing(self, _: Token, link: Token) -> Source:
        return Source("outgoing", str(link))

    def exclude(self, *parts: Any) -> Source:
        return Source("not", "", (parts[-1],))

    def combine(self, left: Source, word: Token, right: Source) -> Source:
        kind: Any = "and" if word.lower() in ("and", "&") else "or"
        return Source(kind, "", (*(left.parts if left.kind == kind else [left]), right))

    def column(self, expression: Expression, *alias: Token | None) -> Term:
        return Term(expression, unquote(alias[-1]) if alias[-1] else _AS_TYPED)

    def order(self, expression: Expression, direction: Token | None) -> Term:
        return Term(expression, descending=bool(direction and direction[0] in "dD"))

    def step(self, word: Token, *parts: Any) -> list[Any]:
        return [word, *(Term(part) if isinstance(part, Expression) else part for part in parts)]

    def header(self, *parts: Any) -> list[Any]:
        return list(parts)

    def query(self, header: list[Any], word: Token, source: Source, *steps: list[Any]) -> Any:
        return [*header, word, source, *(part for step in steps for part in step)]


_AS_TYPED = "\0"
"""Stands for the name of a column that has no AS, until its text is cut from the query."""


@cache
def _parser() -> Lark:
    starts = ["query", "expression"]
    return Lark(_GRAMMAR, start=starts, parser="lalr", transformer=_QueryBuilder())


@lru_cache(maxsize=1024)
def parse_query(text: str) -> Query:
    _check_length(text)
    for pattern, reason in _NOT_SUPPORTED.items():
        if pattern.search(text):
            raise UnsupportedError(reason)
    parts = [part for part in parse_with(_parser(), text, "query", "query") if part is not None]
    return _checked(_assembled(_named(parts, text)))


@lru_cache(maxsize=1024)
def parse_inline(text: str) -> Query:
    _check_length(text)
    expression = parse_with(_parser(), text.strip().removeprefix("="), "expression", "expression")
    return _checked(Query("inline", (Term(expression),)))


def _check_length(text: str) -> None:
    if len(text) > MAX_QUERY_LENGTH:
        raise FormulaError(f"the query is longer than {MAX_QUERY_LENGTH:,} characters")


def _named(parts: list[Any], text: str) -> list[Any]:
    """A term without a name is called by its own text, which lies between two tokens."""
    for at, part in enumerate(parts):
        if isinstance(part, Term) and part.name == _AS_TYPED:
            end = parts[at + 1].start_pos if at + 1 < len(parts) else len(text)
            typed = _COMMENT.sub(r"\1", text[parts[at - 1].end_pos : end])
            parts[at] = replace(part, name="".join(line.strip() for line in typed.split("\n")))
    return parts


def _assembled(parts: list[Any]) -> Query:
    clauses: list[tuple[Any, list[Any]]] = []
    for part in parts:
        if not isinstance(part, Token):
            clauses[-1][1].append(part)
        elif part.type not in ("COMMA", "WITHOUT_ID"):
            clauses.append((part.type.replace("_", " "), []))
    (kind, columns), *rest = clauses
    source = rest.pop(0)[1][0] if rest and rest[0][0] == "FROM" else EVERY_NOTE
    with_id = not (len(parts) > 1 and getattr(parts[1], "type", "") == "WITHOUT_ID")
    steps = tuple(Step(word, tuple(terms)) for word, terms in rest)
    return Query(kind.lower(), tuple(columns), with_id, source, steps)


def _checked(query: Query) -> Query:
    level = [query.source]
    for _ in range(MAX_DEPTH):
        level = [part for parent in level for part in parent.parts]
    if level:
        raise FormulaError(f"FROM is nested more than {MAX_DEPTH} deep")
    for term in query.terms():
        for part, _ in walk(checked_depth(term.expression)):
            if part.kind == "call" and (fault := call_fault(part, QUERIES)):
                raise FormulaError(fault)
            if _reads_the_clock(part):
                raise UnsupportedError(CLOCK_FAULT)
    return query


def _reads_the_clock(part: Expression) -> bool:
    if (part.kind, part.text) != ("call", "date") or part.parts[0].kind != "string":
        return False
    return bool(re.fullmatch(FROM_THE_CLOCK, part.parts[0].text))
