"""What holds for every vault. Incremental runs and guarded writes have files of their own."""

import ast
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vaultkit
from tests.engine.game import BLOCK, CLOSING, GAME, OPENING, block, faults, npc, properties
from tests.vaults import note, values_of
from vaultkit.compiler.in_memory import findings_of, run_on
from vaultkit.source import apply_edits
from vaultkit.syntax.markers import without_layout

PACKAGE = Path(vaultkit.__file__).parent
WITH_IO = ("disk", "cli", "watch", "serve")


def compile_texts(texts):
    edits = run_on(texts).results.edits()
    return {path: apply_edits(text, edits.get(path, ())) for path, text in texts.items()}


def texts_of(vault):
    return {path: data.decode() for path, data in vault.snapshot().items()}


def modules():
    for file in PACKAGE.rglob("*.py"):
        yield file.relative_to(PACKAGE).with_suffix("").as_posix(), ast.parse(file.read_bytes())


def calls(tree):
    functions = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {getattr(function, "attr", getattr(function, "id", "")) for function in functions}


def test_the_inner_layers_touch_no_file_but_those_that_ship_with_them():
    file_calls = {"open", "read_text", "read_bytes", "scandir", "listdir", "glob", "rglob"}
    writes = {"write_text", "write_bytes", "unlink", "mkdir", "rmtree"}
    for name, tree in modules():
        if not name.startswith(WITH_IO):
            sources = {getattr(node, "module", "") for node in ast.walk(tree)}
            reads_its_own = sources & {"vaultkit.resources", "vaultkit.site.templates"}
            barred = writes if reads_its_own else writes | file_calls
            assert not calls(tree) & barred, name


def test_the_compiler_needs_only_texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "73" in block(compile_texts(GAME | {"Ash.md": npc(3)})["Ash.md"])
    assert list(tmp_path.iterdir()) == []


def test_there_is_one_resolver_one_grammar_and_nothing_is_executed():
    trees = dict(modules())
    classes = [
        node.name for t in trees.values() for node in ast.walk(t) if isinstance(node, ast.ClassDef)
    ]
    assert [name for name in classes if name.endswith("Resolver")] == ["Resolver"]
    assert classes.count("RedactedVault") == 1
    for name, tree in trees.items():
        if "Lark" in calls(tree) and name != "formula/parser":
            assert re.search(r"formula\.parser import .*GRAMMAR", ast.unparse(tree)), name
        assert not calls(tree) & {"eval", "exec", "from_string"}, name


FRONTMATTER_LINES = st.sampled_from(
    ["# ask about the curse", 'home: "[[Mill]]" # for now', "tags:\n  - a\n  -   b", "no: 7", "",
     "motto: |+\n  Rye.\n", "'quoted key':    'x'", "when: 1402-14-09", "pack: [Rope, 'a|b']",
     "guard: 60", "guard:", "a: [", "x: &y 1", "patron: '[[Bo]]'", "doom: much", "..."]
)  # fmt: skip
BODY_PIECES = st.sampled_from(
    ["Words.", "\n", "\n\n", "  ", "\t", "> ", "- ", "## Pack\n", "| a |\n|---|\n| b |", "```",
     "%%", "<!--", "-->", "$$", "<div>", "<pre>", "[[Bo]]", "![[Bo]]", "[x]: y", "---", "\\", "é",
     "\u2028", "\x0c", "Grit: 4", f"\n{OPENING}\n", f"\n{CLOSING}\n", f"\n{OPENING}\n{CLOSING}\n"]
)  # fmt: skip


@st.composite
def sheets(draw):
    more = "\n".join(draw(st.lists(FRONTMATTER_LINES, max_size=4, unique=True)))
    body = "".join(draw(st.lists(BODY_PIECES, max_size=8)))
    text = f"---\ntype: npc\ngrit: 3\n{more}\n---\n{body}"
    line_end = draw(st.sampled_from(["\n", "\r\n"]))
    return draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", line_end)


def without_generated(text):
    return re.sub(r"guard:( 73)?\r?\n", "", BLOCK.sub("", text))


@given(sheets())
def test_every_typed_byte_stays_and_a_second_compile_changes_nothing(typed):
    once = compile_texts(GAME | {"Ash.md": typed, "Bo.md": npc(2)})
    lines = iter(once["Ash.md"].split("\n"))
    for line in typed.split("\n"):
        kept = line.removesuffix("\r").removesuffix(" -->")
        assert any(new.startswith(kept) for new in lines), line
    if "vaultkit:" not in typed:
        before, after = without_generated(typed), without_generated(once["Ash.md"])
        assert after.startswith(before)
        assert not after.removeprefix(before).strip("\r\n")
    assert compile_texts(once) == once


@given(st.one_of(sheets(), st.text()))
def test_no_note_stops_the_run(text):
    texts = GAME | {"Odd.md": text, "Bo.md": npc(2), "Log.md": "![[lost.png]]"}
    run = run_on(texts)
    found = {(f.path, f.rule) for f in run.results.findings()}
    assert ("Log.md", "missing-attachment") in found
    assert ("Odd.md", "internal-error") not in found
    assert "Bo.md" in run.results.edits()


@pytest.mark.parametrize("where", ["syntax.note.read_frontmatter", "blocks.plan.property_edits"])
def test_a_fault_in_vaultkit_costs_only_the_note_that_meets_it(game, monkeypatch, where):
    module, _, name = f"vaultkit.{where}".rpartition(".")
    real = getattr(__import__(module, fromlist=[name]), name)

    def failing(first, *others):
        if "jinx" in str(first):
            raise RecursionError
        return real(first, *others)

    monkeypatch.setattr(f"{module}.{name}", failing)
    vault = game({"Ash.md": npc(3, "jinx: 1"), "Bo.md": npc(2)})
    vault.run("compile")
    assert faults(vault) == [("Ash.md", "internal-error")]
    assert vault.read("Ash.md") == npc(3, "jinx: 1")
    assert "72" in block(vault.read("Bo.md"))


def test_generated_text_is_no_input(compiled):
    inside = "Grit: 5\nPatron: [[Ash]]\n\n## Pack\n- Rope\n\n![[lost.png]]"
    forged = f"{OPENING}\n\n{inside}\n\n{CLOSING}\n"
    compiled.write("Cy.md", npc(3, body=forged).replace("grit: 3", "doom: 1"))
    values = compiled.values("Cy")
    assert (values["grit"], values["guard"], values["pack"] or None) == (None, None, None)
    assert ("Cy.md", "missing-attachment") not in faults(compiled)
    assert "Cy" not in block(compile_texts(texts_of(compiled))["Ash.md"])


def test_the_sample_has_the_same_values_without_its_generated_text(sample):
    texts = texts_of(sample)
    generated = re.compile(r"(?m)^(dodge_mdv|parry_mdv|magnitude): \d+\n")
    bare = {p: generated.sub("", BLOCK.sub("", text)) for p, text in texts.items()}
    again = compile_texts(bare)
    for path in (path for path, text in texts.items() if OPENING in text):
        new, old = (block(each[path]).rpartition("<!--")[0] for each in (again, texts))
        assert without_layout(new) == without_layout(old)


@pytest.mark.parametrize("grit", ["", "grit:", "grit: lots", "grit: [1, 2]"])
def test_a_missing_input_is_unknown_and_never_zero(grit):
    texts = GAME | {"Ash.md": note(f"type: npc\ndoom: 1\n{grit}"), "Bo.md": npc(2, "patron: Ash")}
    assert values_of(texts, "Ash.md")["guard"] is None
    assert values_of(texts, "Bo.md")["backing"] is None
    written = compile_texts(texts)["Ash.md"]
    assert "guard" not in properties(written)
    assert "Grit" in block(written)
    assert "70" not in block(written).rpartition("<!--")[0]
    assert any(f.path == "Ash.md" and "Grit" in f.message for f in findings_of(texts))


PLAYER = note(
    "type: pc\nwillpower: 5\nintegrity: 2\npresence: 3\nmanipulation: 2",
    "## Principles\n- Trust [[Duke]] (3)\n\n## Contacts\n- [[Wen]]\n",
)
RATINGS = st.integers(1, 5)


def players_note(connection, loyalty, willpower, principles, knows_wen):
    contact = f"type: contact\nconnection: {connection}\nloyalty: {loyalty}"
    duke = f"type: npc\nwillpower: {willpower}\nintegrity: 1\nprinciples: {principles}"
    texts = {
        "vaultkit.toml": 'system = ["social-hack", "contacts"]',
        "Hero.md": PLAYER,
        "Wen.md": note(contact, f"## Loyal to\n- [[Hero]] ({loyalty + 2})\n"),
        "Duke.md": note(duke + "\ncontacts: ['[[Wen]]', '[[Hero]]']" * knows_wen),
        "Secrets/Spy.md": note(f"type: npc\nwillpower: 3\nprinciples: {principles}"),
    }
    return compile_texts(texts)["Hero.md"]


@given(
    RATINGS,
    RATINGS,
    RATINGS,
    st.lists(st.sampled_from(["Ruin [[Hero]] (4)", "Fear [[Hero]] (1)", "Gold (2)"]), unique=True),
    st.booleans(),
)
def test_no_secret_changes_a_byte_of_a_players_note(connection, loyalty, willpower, held, knows):
    written = players_note(connection, loyalty, willpower, held, knows)
    assert "[[Wen]]" in block(written)
    assert written == players_note(1, 1, 1, [], knows_wen=False)
