"""Random formulas, mostly well formed and mostly of the wrong types."""

ATOMS = (
    "0",
    "1",
    "-3",
    "2.5",
    "99999999999999999999",
    "null",
    "true",
    '""',
    '"a"',
    '"(a"',
    '"+"',
    "[]",
    "[1, null]",
    '["b", [2]]',
    "{a: 1}",
    "(x) => x",
    "(a, b) => a",
    "() => 1",
)
SIGNS = ("+", "-", "*", "/", "%", "=", "!=", "<", ">=", "and", "or")


def formula(random, atoms, functions, depth=3):
    def part():
        return formula(random, atoms, functions, depth - 1)

    if depth == 0 or random.random() < 0.3:
        return random.choice(atoms)
    values = ", ".join(part() for _ in range(random.choice((0, 1, 1, 1, 2, 2, 2, 3))))
    match random.randrange(10):
        case 0 | 1:
            return f"({part()}) {random.choice(SIGNS)} ({part()})"
        case 2:
            return random.choice(("({}).a", "({})[0]", "-({})", "!({})", "(x) => {}")).format(
                part()
            )
        case 3:
            return random.choice((f"list({values})", f"({part()})[({part()})]"))
    return f"{random.choice(functions)}({values})"


def mangled(random, text):
    at = random.randrange(len(text))
    return text[:at] + random.choice(["", *'()[]{}",.\\!=>d٣²\0\n\ud800']) + text[at + 1 :]
