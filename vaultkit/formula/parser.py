"""Text to expressions."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from vaultkit.formula.errors import FormulaError
from vaultkit.formula.limits import MAX_DEPTH, MAX_LENGTH
from vaultkit.formula.tree import Expression
from vaultkit.patterns import lazy_regex

# As in Dataview, `and` and `or` share one level, and a hyphen belongs to the name before it.
GRAMMAR = r"""
?expression: logic | PARAMETERS expression -> function
?logic: comparison | logic LOGIC comparison -> connect
?comparison: sum | comparison COMPARE sum -> binary
?sum: product | sum (PLUS | MINUS) product -> binary
?product: unary | product TIMES unary -> binary
?unary: postfix | "!" unary -> invert | MINUS unary -> negate
?postfix: atom | postfix "." NAME -> member | postfix "[" expression "]" -> index
?atom: NUMBER -> number | STRING -> string | DICE -> dice | LINK -> link | NAME -> name
    | NAME "(" _expressions? ")" -> call
    | "(" expression ")"
    | "[" _expressions? "]" -> sequence
    | "{" (entry ("," entry)*)? "}" -> mapping
_expressions: expression ("," expression)*
entry: (NAME | STRING) ":" expression

PARAMETERS.3: /\(\s*(?:[^\W\d][\w-]*\s*(?:,\s*[^\W\d][\w-]*\s*)*)?\)\s*=>/
LOGIC.2: /(?:and|or)\b(?!-)|[&|]/i
COMPARE: /<=|>=|!=|<|>|=/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/%]/
DICE.2: /\d*d\d+\b/
LINK.2: /\[\[(?:[^\[\]\n]*[^\[\]\n\d,\s][^\[\]\n]*|\d*)\]\]/
NUMBER: /\d+(?:\.\d+)?/
STRING: /"(?:\\.|[^"\\])*"/
EMOJI: /[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]/
NAME: (/[^\W\d]/ | EMOJI) (/[\w-]/ | EMOJI)*
%ignore /\s+/
"""
_CONSTANTS = {"true", "false", "null"}
_ORDERINGS = ("<", "<=", ">", ">=")
_PLACEHOLDER = lazy_regex(r'\{\{|\}\}|\{((?:"(?:\\.|[^"\\])*"|[^{}"])*)\}|[{}]')
_HINTS_AFTER = {
    "not": "; write ! for not",
    "from": '; name a "folder" in double quotes, a #tag or a [[link]]',
}
_HINTS = {
    "=": "; compare with a single =",
    "'": "; text goes in double quotes",
    "“": "; text goes in straight double quotes",
    '"': "; is the closing quote missing?",
    "&": "; write and, or a single &",
    "|": "; write or, or a single |",
    "−": "; subtract with a plain hyphen, spaced",
    "–": "; subtract with a plain hyphen, spaced",
    "≤": "; write <=",
    "≥": "; write >=",
    "≠": "; write !=",
    "x": "; multiply with *",
    "×": "; multiply with *",
    "÷": "; divide with /",
}


def unquote(token: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.startswith('"') else str(token)


@v_args(inline=True)
class ExpressionBuilder(Transformer[Token, Any]):
    def number(self, token: Token) -> Expression:
        return Expression("number", str(token))

    def string(self, token: Token) -> Expression:
        return Expression("string", unquote(token))

    def dice(self, token: Token) -> Expression:
        return Expression("dice", str(token))

    def link(self, token: Token) -> Expression:
        return Expression("link", token[2:-2])

    def name(self, token: Token) -> Expression:
        if token.lower() in _CONSTANTS:
            return Expression("constant", token.lower())
        return Expression("name", str(token))

    def call(self, name: Token, *arguments: Expression) -> Expression:
        return Expression("call", str(name), arguments)

    def function(self, parameters: Token, body: Expression) -> Expression:
        return Expression("lambda", "", (body,), tuple(re.findall(r"[\w-]+", parameters)))

    def connect(self, left: Expression, word: Token, right: Expression) -> Expression:
        return Expression("logic", "and" if word.lower() in ("and", "&") else "or", (left, right))

    def binary(self, left: Expression, operator: Token, right: Expression) -> Expression:
        if operator in _ORDERINGS and left.kind == "binary" and left.text in _ORDERINGS:
            # It would compare true or false with a number, and so always come out the same.
            raise FormulaError("compare two things at a time, as in 1 <= x and (x <= 5)")
        return Expression("binary", str(operator), (left, right))

    def invert(self, operand: Expression) -> Expression:
        return Expression("not", "", (operand,))

    def negate(self, _minus: Token, operand: Expression) -> Expression:
        return Expression("negate", "", (operand,))

    def member(self, owner: Expression, name: Token) -> Expression:
        return Expression("member", str(name), (owner,))

    def index(self, owner: Expression, index: Expression) -> Expression:
        return Expression("index", "", (owner, index))

    def sequence(self, *items: Expression) -> Expression:
        return Expression("list", "", items)

    def entry(self, key: Token, value: Expression) -> tuple[str, Expression]:
        return unquote(key), value

    def mapping(self, *entries: tuple[str, Expression]) -> Expression:
        return Expression("object", "", tuple(v for _, v in entries), tuple(k for k, _ in entries))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="expression", parser="lalr", transformer=ExpressionBuilder())


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"the formula is longer than {MAX_LENGTH:,} characters")
    return checked_depth(parse_with(_parser(), text, "expression", "formula"))


def parse_with(parser: Lark, text: str, start: str, noun: str) -> Any:
    """Raises `FormulaError`, in a writer's words."""
    if not text.strip():
        raise FormulaError(f"the {noun} is empty")
    try:
        return parser.parse(text, start)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise FormulaError(f"the {noun} stops short; is a bracket or a term missing?") from None
        raise _unexpected(str(error.token), error.token.start_pos or 0, text) from None
    except UnexpectedCharacters as error:
        raise _unexpected(error.char, error.pos_in_stream or 0, text) from None


def _unexpected(found: str, position: int, text: str) -> FormulaError:
    before = " ".join(text[:position].split()[-3:])[-40:]
    hint = _HINTS_AFTER.get(before.lower().rpartition(" ")[2]) or _HINTS.get(found, "")
    where = f'after "{before}"' if before else "at the start"
    return FormulaError(f'"{found[:40]}" does not belong {where}{hint}')


def checked_depth(expression: Expression) -> Expression:
    level = [expression]
    for _ in range(MAX_DEPTH):
        level = [part for parent in level for part in parent.parts]
        if not level:
            return expression
    raise FormulaError(f"the formula is nested more than {MAX_DEPTH} deep")


def parse_phrase(text: str) -> Expression:
    """Text with `{formulas}` in it. The parts alternate: text, formula, text."""
    parts = []
    words = ""
    done = 0
    for match in _PLACEHOLDER.finditer(text):
        words += text[done : match.start()]
        done = match.end()
        if match[1] is not None:
            parts += [Expression("string", words), parse(match[1])]
            words = ""
        elif len(match[0]) == 2:
            words += match[0][0]
        else:
            raise FormulaError(f'a "{match[0]}" has no partner; type it twice to show it as it is')
    return Expression("phrase", "", (*parts, Expression("string", words + text[done:])))
