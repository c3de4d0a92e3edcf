from vaultkit.compiler.in_memory import run_on
from vaultkit.redact.vault import redact_vault

CANARY = "ZZHIDDEN"
RULES = """---
type: rules
system: ours
---
Guard is Grit and Nerve.

```vaultkit
character:
  fields:
    grit: {min: 1, max: 99}
    nerve: {default: 0}
    looks: {optional: true, also_prose: true}
    motto: text
    doom: {default: 0, secret: true}
    vows:
      type: list
      fields: {rating: {optional: true}}
    allies:
      type: links
      fields: {trust: {optional: true, secret: true}}
  values:
    guard: {formula: grit + nerve, headline: true}
    fate: doubled(this)
    end: fate + 1
functions:
  doubled: (who) => who.doom * 2
```
"""
GAME = {"vaultkit.toml": 'system = "ours"\n', "Rules.md": RULES}


def redaction(texts, publish=(".",), **options):
    run = run_on(texts)
    return redact_vault(run.vault, run.settings, run.campaign, publish, **options)


def redacted(texts, publish=(".",), **options):
    return redaction(texts, publish, **options)[0]


def public(text):
    """What players get of one note's text."""
    return redacted({"Note.md": text}).notes["Note.md"].text.strip()


def built(vault, *arguments, name="site"):
    """The files of the site that the command builds."""
    out = vault.root.parent / name
    result = vault.run("site", "--out", out, "--publish", ".", *arguments)
    assert result.exit_code == 0, result.stderr
    return {str(f.relative_to(out)): f.read_bytes() for f in out.rglob("*") if f.is_file()}
