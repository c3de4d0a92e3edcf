"""A small game for the engine's tests, so that they do not rest on a built-in system."""

import re

from tests.vaults import note
from vaultkit.source import normalize
from vaultkit.syntax.note import read_note

RULES = note(
    "type: rules\nsystem: ours",
    """\
## Guard

```vaultkit
character:
  fields:
    grit: {min: 1, max: 5}
    doom: {optional: true, secret: true}
    patron: {type: link, optional: true}
    pack: {type: list, optional: true}
    clients: {type: backlinks, of: patron}
  values:
    guard: {formula: grit + 70, headline: true}
    backing: {when: patron != null, formula: patron.grit * 100}
  show:
    pack: {title: Pack, rows: pack, text: "{row}"}
    patron: {title: Patron, when: patron != null, text: "{patron}"}
    clients: {title: Clients, rows: clients, text: "{row}"}
```
""",
)
GAME = {"vaultkit.toml": 'system = "ours"\n', "Rules.md": RULES}
OPENING, CLOSING = "<!-- vaultkit:sheet -->", "<!-- /vaultkit:sheet -->"
BLOCK = re.compile(r"<!-- vaultkit:sheet -->.*?\n[> ]*<!-- /vaultkit:sheet[^>]*-->", re.DOTALL)


def npc(grit=3, more="", body="A miller.\n"):
    return note(f"type: npc\ngrit: {grit}\n{more}", body)


def block(text):
    (found,) = BLOCK.findall(text)
    return found


def properties(text):
    return read_note("", normalize(text)).properties


def faults(vault):
    """The errors and warnings, as paths and ids."""
    return [(f["path"], f["rule"]) for f in vault.findings() if f["severity"] != "info"]
