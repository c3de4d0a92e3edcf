"""Generated vaults, as paths and texts. Each is the same every time."""

import random

from tests.vaults import note

SETTINGS = {"vaultkit.toml": 'system = ["social-hack", "contacts"]\n'}
_WORDS = (
    "the a of and toll barge lock keeper rain debt oath mill salt road council ferry lantern "
    "old quiet stubborn owes keeps watches fears remembers sells crosses at night before dawn"
).split()
_TRAITS = "charisma manipulation appearance wits presence performance socialize investigation"


def _prose(chance, names):
    sentences = (
        f"{' '.join(chance.choices(_WORDS, k=24)).capitalize()} [[{name}]]." for name in names
    )
    return " ".join(sentences) + "\n"


def _bullets(heading, items):
    return f"\n## {heading}\n\n" + "".join(f"- {item}\n" for item in items)


def person(number):
    return f"Person {number}"


def _character(chance, number, people, contacts):
    traits = {"willpower": 6, "integrity": 3}
    traits |= {trait: chance.randint(1, 5) for trait in _TRAITS.split()}
    principles = [
        "The Harbour Is Mine (4)",
        "Mercy for All ●●●",
        f"Loyal to [[{chance.choice(people)}]] (2)",
    ]
    frontmatter = f"type: {'pc' if number % 50 == 1 else 'npc'}\n"
    body = _prose(chance, chance.choices(people, k=3))
    if number % 2:
        body += "\n> [!info] Traits\n"
        body += "".join(f"> **{trait.title()}** [{n}]\n" for trait, n in traits.items())
    else:
        frontmatter += "".join(f"{trait}: {n}\n" for trait, n in traits.items())
    body += _bullets("Principles", principles)
    return note(frontmatter, body + _bullets("Contacts", [f"[[{chance.choice(contacts)}]]"]))


def campaign(size, patron=None):
    """Nine characters to each contact, linked at random. With `patron`, all are loyal to one."""
    chance = random.Random(size)
    people = [person(number) for number in range(size - size // 10)]
    contacts = [f"Contact {number}" for number in range(size // 10)]
    files = dict(SETTINGS)
    for number, name in enumerate(people):
        others = [patron] if patron else people
        files[f"People/{number // 100}/{name}.md"] = _character(chance, number, others, contacts)
    for name in contacts:
        frontmatter = f"type: contact\nconnection: {chance.randint(1, 10)}\nloyalty: 2"
        files[f"Contacts/{name}.md"] = note(frontmatter, _prose(chance, chance.choices(people)))
    return files


def many_notes(size):
    chance = random.Random(size)
    return {
        f"{number // 250}/Note {number}.md": f"## Note {number}\n\n"
        + _prose(chance, (f"Note {chance.randrange(size)}" for _ in range(4)))
        for number in range(size)
    }


def long_note(size):
    """One note of about `size` bytes."""
    chance = random.Random(size)
    days = (
        f"## Day {day}\n\n{_prose(chance, ['Home', f'Log#Day {day // 2}'])}\n"
        for day in range(size // 300)
    )
    return {"Log.md": "".join(days), "Home.md": "See the [[Log#Day 1]].\n"}


def all_link_to_one(size):
    chance = random.Random(size)
    files = {f"{n // 250}/Note {n}.md": _prose(chance, ["Home#Welcome"]) for n in range(size)}
    return files | {"Home.md": "## Welcome\n"}


def namesakes(size):
    chance = random.Random(size)
    return {
        f"Town {number}/Index.md": _prose(chance, ["Index", f"Town {chance.randrange(size)}/Index"])
        for number in range(size)
    } | {f"Town {number}/Inns/Inn.md": "See the [[Index]].\n" for number in range(size)}
