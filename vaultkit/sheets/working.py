"""How a value was reached, in words."""

from vaultkit.formula.errors import FormulaError, UnknownError
from vaultkit.formula.evaluator import evaluate
from vaultkit.formula.prose import in_words
from vaultkit.formula.tree import Expression
from vaultkit.formula.values import Value, is_number, shown
from vaultkit.rulebook.definitions import Computed
from vaultkit.sheets.scope import Scope


def working(scope: Scope, value: Computed) -> Value:
    """Text, or the phrase that the rulebook gives for it."""
    if value.working:
        return scope.evaluate(value.working)
    assert value.formula is not None
    return formula_in_words(scope, value.formula.expression)


def formula_in_words(scope: Scope, expression: Expression) -> str:
    """Each name stands with its value."""

    def title(part: Expression) -> str:
        if part.kind not in ("name", "member"):
            return in_words(part, title)
        trait = scope.trait(part.text)
        own = trait.title if trait else part.text.replace("_", " ").title()
        return f"{title(part.parts[0])}'s {own}" if part.parts else own

    def naming(part: Expression) -> str:
        try:
            value = evaluate(part, scope.member)
        except UnknownError:
            return f"{title(part)} ?"
        except FormulaError:
            return part.text  # A lambda's parameter.
        return f"{title(part)} {shown(value)}" if is_number(value) else title(part)

    return in_words(expression, naming)
