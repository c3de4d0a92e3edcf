"""What can be told of a query from its text alone."""

from vaultkit.formula.tree import Expression, free_names, walk
from vaultkit.query.tree import Query

WHOLES = frozenset({"this", "row", "rows", "file"})
_PLAIN_FILE_PARTS = frozenset(
    "name path folder ext link tags etags outlinks inlinks aliases day ctime cday mtime mday "
    "size".split()
)
_OF_THE_PATH = (("name",), ("path",), ("folder",), ("link",))
_SURE_FUNCTIONS = ("contains", "icontains", "econtains", "choice", "default", "string", "list")


def chain_of(expression: Expression) -> tuple[str, ...]:
    """The names in `a.b.c`; none for any other sort of expression."""
    if expression.kind == "member" and (owner := chain_of(expression.parts[0])):
        return (*owner, expression.text)
    return (expression.text,) if expression.kind == "name" else ()


def fields_read(query: Query) -> list[str]:
    """The names that it reads of each row's note."""
    own = {term.name for step in query.steps for term in step.terms} - {
        term.expression.text for step in query.steps for term in step.terms
    }
    if any(step.kind == "GROUP BY" for step in query.steps):
        own.add("key")
    names = (name for term in query.terms() for name in free_names(term.expression))
    return [name for name in dict.fromkeys(names) if name not in own | WHOLES]


def words_used(query: Query) -> set[str]:
    """Every name, part and text in it, any of which may pick out a property."""
    parts = (part for term in query.terms() for part, _ in walk(term.expression))
    return {part.text for part in parts if part.kind in ("name", "member", "string")}


def picks_by_value(query: Query) -> bool:
    """Whether it may read a property that it does not name."""
    parts = [part for term in query.terms() for part, _ in walk(term.expression)]
    return any(p.kind == "index" and p.parts[1].kind not in ("string", "number") for p in parts)


def reads_only_paths(query: Query) -> bool:
    """Whether no property or tag could change its answer."""
    by_folder = all(s.kind not in ("tag", "linking", "outgoing") for s in query.source.walk())
    chains = (chain_of(term.expression) for term in query.terms())
    return by_folder and all(
        chain[:1] == ("file",) and chain[1:] in _OF_THE_PATH for chain in chains
    )


def may_fail(query: Query) -> bool:
    """False when no notes could make it fail, so that it need not be run to be checked."""
    steps = [step.kind for step in query.steps]
    limits = (step.terms[0].expression for step in query.steps if step.kind == "LIMIT")
    return (
        any(source.kind == "outgoing" for source in query.source.walk())
        or steps.count("FLATTEN") > 1
        or (query.kind == "task" and bool(steps))
        or any(limit.kind != "number" for limit in limits)
        or not all(_is_sure(term.expression) for term in query.terms())
    )


def _is_sure(expression: Expression) -> bool:
    kind, text, parts = expression.kind, expression.text, expression.parts
    if chain := chain_of(expression):
        chain = chain[1:] if chain[0] in WHOLES - {"file"} else chain
        if chain[:1] == ("file",):
            return len(chain) == 2 and chain[1] in _PLAIN_FILE_PARTS
        return len(chain) == 1
    if kind == "binary" and text in "+-*/%":
        sure = text == "+" and any(map(_is_text, parts))
    else:
        sure = kind not in ("member", "index", "negate", "call") or text in _SURE_FUNCTIONS
    return sure and all(map(_is_sure, parts))


def _is_text(expression: Expression) -> bool:
    is_sum = (expression.kind, expression.text) == ("binary", "+")
    return expression.kind == "string" or (is_sum and any(map(_is_text, expression.parts)))
