"""Small campaigns, and ways to read the game's pages."""

from tests.vaults import note
from vaultkit.site.plain_text import plain_text

DUEL = """A game of duels. It is short.

## Traits

```vaultkit
character:
  fields:
    grit: {min: 1, max: 5}
    poise: {min: 0, max: 5, default: 0}
    luck: {min: 0, max: 5}
    fate: {min: 0, max: 9, secret: true}
    oaths: {type: list, fields: {rating: {min: 1, max: 3}}}
    rivals: {type: links}
  values:
    guard: {formula: "ceil((grit + poise) / 2)", headline: true}
    charm: {formula: luck * 2, headline: true}
    doom: {formula: fate + grit, headline: true}
    inner: {formula: grit + 1, helper: true}
    kept: length(filter(oaths, (o) => o.rating > 1))
constants:
  edge: 1
rolls:
  lunge:
    summary: Strike first.
    target: character
    totals:
      bonus: {add: {Grit: grit, Poise: poise}}
      defence: {add: {guard: target.guard}}
    dice:
      die: {faces: 6}
    success: die + bonus + edge > defence
actions:
  rest:
    summary: Catch your breath.
    checks:
      tired: {require: grit < 5}
    effects: [{set: grit, to: grit + 1}]
blocks:
  relationships:
    show:
      rivals: {rows: flat(everyone.rivals), arrow: {from: owner, to: note, label: "hates {name}"}}
```
"""


def rules(block, system="duel", prose=""):
    return note(f"type: rules\nsystem: {system}", f"{prose}\n\n```vaultkit\n{block}\n```\n")


def duel(**notes):
    return {
        "vaultkit.toml": 'system = "duel"',
        "Duel.md": note("type: rules\nsystem: duel", DUEL),
    } | {f"{name}.md": text for name, text in notes.items()}


def built_in(system, **notes):
    return {"vaultkit.toml": f'system = "{system}"', "Inn.md": "Warm."} | {
        f"{name}.md": text for name, text in notes.items()
    }


def html_of(site, start):
    [page] = (d for url, d in site.files.items() if url.startswith(start) and url.endswith(".html"))
    return page.decode().split("<article")[1].split("</article>")[0]


def words_of(html):
    return " ".join(plain_text(html).split())


def text_of(site, start):
    return words_of(html_of(site, start))


def sheet_of(site, path):
    html = site.content(path).partition('<section class="vk-sheet"')[2].partition("</section>")[0]
    return html.partition(">")[2]
