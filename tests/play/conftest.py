import pytest

from tests.vaults import note


@pytest.fixture()
def table(make_vault):
    """A vault of characters, each given as frontmatter, or as frontmatter and body."""

    def make(system, **characters):
        files = {"vaultkit.toml": f"system = {system!r}\n".replace("'", '"')}
        for name, text in characters.items():
            frontmatter, body = text if isinstance(text, tuple) else (text, "")
            kind = "" if "type:" in frontmatter else "type: npc\n"
            files[f"{name}.md"] = note(kind + frontmatter, body)
        return make_vault(files)

    return make
