"""Whatever is moved, every link that led somewhere leads to the same file afterwards."""

from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.vaults import DiskVault
from vaultkit.config import LinkFormat, Settings
from vaultkit.disk.workspace import Workspace
from vaultkit.rename.moves import follow_moves, moved_files
from vaultkit.rename.sources import Sources
from vaultkit.source import apply_edits
from vaultkit.vault.index import vault_of_texts
from vaultkit.vault.resolver import is_note, is_read

FOLDERS = st.sampled_from(["", "A/", "B/", "A/B/", "BA/", "B/A/"])
NAMES = st.sampled_from(["Inn", "Mill", "Old Inn"])
PATHS = st.builds("{}{}.md".format, FOLDERS, NAMES)
TARGETS = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", "", "/", "./", "../"]),
    FOLDERS,
    NAMES,
    st.sampled_from(["", ".md"]),
)
LINKS = st.builds(str.format, st.sampled_from(["[[{}]]", "![[{}#H|x]]", "[x](<{}>)"]), TARGETS)
VAULTS = st.dictionaries(PATHS, st.lists(LINKS, min_size=6, max_size=12).map(" ".join), min_size=3)


def ends(vault):
    """For each link, its file and whether that has its heading."""
    found = {}
    for source in filter(is_read, vault.files()):
        for number, link in enumerate(vault.note(source).links):
            if path := vault.resolve(link.target, source):
                anchored = is_note(path) and bool(vault.anchors(path).find(link.subpath))
                found[source, number] = path, anchored
    return found


def assert_kept(before, after, moves):
    for (source, number), (path, anchored) in before.items():
        assert after[moves.get(source, source), number] == (moves.get(path, path), anchored)


@settings(max_examples=200)
@given(VAULTS, PATHS, st.sampled_from(["shortest", "relative"]), st.booleans())
def test_generated_vaults(texts, new, style, whole_folder):
    vault, old = vault_of_texts(texts), next(iter(texts))
    if whole_folder:
        old, new = "A", new.removesuffix(".md")
    assume(new not in texts)
    moves = moved_files(vault, old, new)
    edits = follow_moves(Sources(vault, Settings(link_format=LinkFormat(style))), moves).edits
    after = {moves.get(p, p): apply_edits(text, edits.get(p, ())) for p, text in texts.items()}
    assert_kept(ends(vault), ends(vault_of_texts(after)), moves)


def index_of(root):
    workspace = Workspace(root)
    workspace.refresh(check=False)
    workspace.save()
    return workspace.run.vault


def test_real_vaults(real_vault):
    """Renames the most linked note, its folder and the most linked attachment."""
    vault, index = DiskVault(real_vault), index_of(real_vault)
    saved, before = vault.snapshot(), ends(index)
    linked = [path for path, _ in Counter(path for path, _ in before.values()).most_common()]
    note = next(path for path in linked if is_note(path) and "/" in path)
    renames = [(note, "Moved/Wen's new name.md"), (note.rpartition("/")[0], "Moved/Folder")]
    renames += [(path, "Moved/art.png") for path in linked if path.endswith(".png")][:1]
    for old, new in renames:
        moves = moved_files(index, old, new)
        assert vault.run("rename", old, new).exit_code == 0
        assert_kept(before, ends(index_of(real_vault)), moves)
        vault.run("undo")
        assert vault.snapshot() == saved
