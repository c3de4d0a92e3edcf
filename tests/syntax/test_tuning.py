"""The tuning alone, without Obsidian's rules, gives the tokens of stock markdown-it-py."""

from markdown_it import MarkdownIt

from tests.syntax.generated import markdown_texts, notes_in
from vaultkit.syntax.block.parser import make_parser, parse_blocks
from vaultkit.syntax.block.tuning import tuning_plugin
from vaultkit.syntax.limits import Budget
from vaultkit.syntax.positions import Lines


def blocks_only():
    options = {"maxNesting": 100, "inline_definitions": True}
    return MarkdownIt("commonmark", options).enable("table").disable("inline")


def assert_same_as_stock(texts):
    stock, tuned = blocks_only(), blocks_only().use(tuning_plugin)
    for text in texts:
        expected, found = {}, {}
        assert tuned.parse(text + "\n", found) == stock.parse(text + "\n", expected), text
        assert found == expected, text


def test_generated_text():
    assert_same_as_stock(markdown_texts(3000))


def test_real_vaults(real_vault):
    assert_same_as_stock(notes_in(real_vault))


def test_runs_of_definitions():
    assert_same_as_stock(["[a]: b\n[c]: d\n'title'\n[e]:\nf\n[g]: h 'x\n[i]: j'\n[k]: l m"])


def test_reading_and_rendering_see_the_same_blocks():
    def shape(tokens):
        return [(t.type, t.tag, t.level, t.map, t.content, t.info, t.meta or {}) for t in tokens]

    md = make_parser().disable("inline")
    for text in markdown_texts(500):
        read = parse_blocks(Lines(text + "\n"), 0, Budget()).tokens
        assert shape(read) == shape(md.parse(text + "\n")), text


def test_the_parser_renders():
    html = make_parser().render("> [!tip] **Run**\n> now\n\nA\nB")
    assert "<strong>Run</strong>" in html
    assert "<p>A<br />\nB</p>" in html


def test_a_plugin_can_add_a_block_rule():
    def shout(state, line, end_line, silent):
        if not state.src.startswith("!!", state.bMarks[line]):
            return False
        state.line = line + 1
        state.push("hr", "hr", 0)
        return True

    md = make_parser()
    assert md.render("!!") == "<p>!!</p>\n"
    md.block.ruler.before("paragraph", "shout", shout)
    assert md.render("!!") == "<hr />\n"
