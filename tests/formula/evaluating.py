from vaultkit.formula.errors import Reason, UnknownError
from vaultkit.formula.evaluator import evaluate
from vaultkit.formula.parser import parse


def lookup_in(names):
    """Any other name is unknown, as a trait that a sheet lacks is."""

    def lookup(name):
        if name not in names:
            cause = "broken" if name == "faulty" else "missing"
            raise UnknownError(Reason(cause, f"{name} not found"))
        return names[name]

    return lookup


def value_of(text, **names):
    return evaluate(parse(text), lookup_in(names))
