"""Notes that cannot be read, or not wholly. Reading the note finds these."""

from vaultkit.checks.rule import Rule, note
from vaultkit.checks.subject import Subject
from vaultkit.diagnostics import Finding

RULES = (
    Rule(
        "bad-frontmatter",
        "error",
        "The properties at the top of a note cannot be read.",
        "Obsidian drops all of a note's properties when one of them is broken, and so does "
        "vaultkit. Nothing is written to the note until it is mended.",
        {"Ash.md": note("title: Ash: The Return")},
    ),
    Rule(
        "unreadable-note",
        "error",
        "A file cannot be opened, or is not saved as UTF-8.",
        "Open the note in a text editor and save it as UTF-8, or check its permissions.",
        {"Ash.md": "Caf\udce9"},
    ),
    Rule(
        "too-large",
        "error",
        "A note is past a limit on size or nesting.",
        "The limits are far above what people write, and keep one odd file from stalling the "
        "rest. Split the note, or name it under exclude in vaultkit.toml.",
        {"Ash.md": ">" * 120 + " deep"},
    ),
    Rule(
        "unclosed-fence",
        "warning",
        "A code block is opened and never closed.",
        "The rest of the note shows as code, and its links and traits do not count.",
        {"Ash.md": "```\nThe rest of the note.\n"},
    ),
    Rule(
        "unclosed-comment",
        "warning",
        "A comment is never closed, or hides its text in only one of Obsidian's views.",
        "A comment over several lines is safest with each %% on a line of its own.",
        {"Ash.md": "%%\nAsh is the heir.\n"},
    ),
    Rule(
        "unclosed-marker",
        "error",
        "A generated block lacks its opening or its closing marker.",
        "Without both, vaultkit cannot tell its own text from yours, and writes nothing to the "
        "note. Type the missing marker, or delete the other with the generated text.",
        {"Ash.md": "<!-- vaultkit:sheet -->\n"},
    ),
    Rule(
        "internal-error",
        "error",
        "vaultkit itself failed on a note.",
        "This is a fault in vaultkit. The note is left unchanged and the rest of the vault is "
        "done. Please report it with the note's text.",
        {},
    ),
)


def check(subject: Subject) -> tuple[Finding, ...]:
    return subject.note.findings
