"""Builds the systems from the built-in pages and the vault's own."""

from collections.abc import Iterable, Iterator
from functools import cache, reduce

from msgspec.structs import replace

from vaultkit.diagnostics import Finding
from vaultkit.resources import RULEBOOKS
from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Definition, Field, Place, Shape
from vaultkit.rulebook.lint import lint_system
from vaultkit.rulebook.merging import amend, walk_definitions
from vaultkit.rulebook.pages import Page, read_page
from vaultkit.rulebook.rules import COMMON, PageExample, Rules, System
from vaultkit.source import Span, normalize
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.tree import Document
from vaultkit.vault.index import Vault
from vaultkit.wording import did_you_mean, key_of


def built_in_texts() -> dict[str, str]:
    files = sorted(RULEBOOKS.glob("*.md"), key=lambda file: file.stem)
    return {file.name: normalize(file.read_text("utf-8")) for file in files}


@cache
def built_in_pages() -> tuple[Page, ...]:
    return tuple(
        read_page(name, parse_document(text), lambda *_: None, built_in=True)
        for name, text in built_in_texts().items()
    )


def load_rules(vault: Vault, paths: Iterable[str], amended: bool = True) -> Rules:
    """`paths` are the vault's rulebook pages, those with broken frontmatter included."""

    def other_page(target: str, source: str) -> tuple[str, Document] | None:
        path = vault.resolve(target, source)
        return (path, vault.document(path)) if path else None

    pages = []
    lost = False
    for path in sorted(paths, key=lambda path: path[:-3]):
        if not any(finding.rule == "bad-frontmatter" for finding in vault.note(path).findings):
            pages.append(read_page(path, vault.document(path), other_page, built_in=False))
        else:
            lost = True
    return build_rules([page for page in pages if amended or page.replaces], all_broken=lost)


def build_rules(vault_pages: list[Page], all_broken: bool = False) -> Rules:
    replaced = {key_of(page.system) for page in vault_pages if page.replaces}
    pages = [page for page in built_in_pages() if key_of(page.system) not in replaced]
    pages += sorted(vault_pages, key=lambda page: not page.replaces)
    builder = _Builder([page for page in pages if page.system])
    rules = Rules(
        systems={key: builder.system(key) for key in builder.pages},
        examples=tuple(example for page in pages if page.system for example in _examples(page)),
        findings=(),
    )
    findings = [finding for page in pages for finding in page.findings]
    findings += _defined_twice([page for page in vault_pages if not page.replaces])
    findings += (finding for page in vault_pages for finding in _field_and_value(page))
    for key, system in rules.systems.items():
        own = [p for k in (*system.ancestors, key) for p in builder.pages[k] if not p.built_in]
        if own:
            findings += lint_system(rules, key, Place(own[-1].path, own[-1].span, "", False))
    unreadable = {f.path for f in findings if f.rule in ("bad-rulebook", "defined-twice")}
    systems = {
        key: replace(system, broken=all_broken or builder.draws_on(system, unreadable))
        for key, system in rules.systems.items()
    }
    return Rules(systems, rules.examples, tuple(dict.fromkeys(findings)))


def _examples(page: Page) -> list[PageExample]:
    system, unamended = key_of(page.system), page.built_in or page.replaces
    examples = (example for block in page.blocks for example in block.examples)
    return [PageExample(system, example, unamended) for example in examples]


class _Builder:
    def __init__(self, pages: list[Page]) -> None:
        self.pages: dict[str, list[Page]] = {}
        for page in pages:
            self.pages.setdefault(key_of(page.system), []).append(page)

    def system(self, key: str) -> System:
        ancestors = self._ancestors(key)
        blocks = [b for each in (*ancestors, key) for p in self.pages[each] for b in p.blocks]
        own = self.pages[key]
        empty = Book(name=key, place=Place(own[0].path, Span.at(1), "", own[0].built_in))
        return System(
            name=own[0].system,
            book=replace(reduce(amend, blocks, empty), examples=()),
            ancestors=ancestors,
            pages=tuple(page.path for page in own),
            built_in_pages=tuple(page.path for page in own if page.built_in),
            has_own_marks=any(s.marks for p in own for b in p.blocks for s in b.shapes.values()),
            broken=False,
        )

    def draws_on(self, system: System, paths: set[str]) -> bool:
        keys = (*system.ancestors, key_of(system.name))
        return any(page.path in paths for key in keys for page in self.pages[key])

    def _ancestors(self, key: str) -> tuple[str, ...]:
        """Each after those that it extends."""
        order = dict.fromkeys([COMMON])

        def visit(system: str, trail: tuple[str, ...]) -> None:
            for page in self.pages[system]:
                for name in page.extends:
                    parent = key_of(name)
                    if parent not in self.pages:
                        hint = did_you_mean(
                            name, (pages[0].system for pages in self.pages.values())
                        )
                        page.report(page.span, f'there is no system "{name}" to extend{hint}')
                    elif parent in trail:
                        page.report(page.span, f'"{page.system}" and "{name}" extend each other')
                    elif parent not in order and parent != system:
                        visit(parent, (*trail, system))
                        order[parent] = None

        visit(key, ())
        return tuple(ancestor for ancestor in order if ancestor != key)


def _defined_twice(pages: list[Page]) -> Iterator[Finding]:
    """An amendment may change a built-in definition, but two amendments have no order."""
    first: dict[tuple[str, ...], Definition] = {}
    for page in pages:
        for path, definition in (found for b in page.blocks for found in walk_definitions(b)):
            for claim in _claims(path, definition):
                earlier = first.setdefault((key_of(page.system), *claim), definition)
                if earlier is not definition:
                    where = f"{earlier.place.path}:{earlier.place.span.line}"
                    message = f'"{definition.name}" is already defined at {where}'
                    span = definition.place.span
                    yield Finding(page.path, span, "defined-twice", message, "keep one of the two")
                    break


def _claims(path: tuple[str, ...], definition: Definition) -> list[tuple[str, ...]]:
    """What a definition settles. Adding to another, such as giving an alias, settles nothing."""
    if isinstance(definition, Book):
        return []
    settled = [
        key
        for key in definition.stated
        if key != "aliases" and not isinstance(getattr(definition, key), dict)
    ]
    return [(*path, key) for key in settled]


def _field_and_value(page: Page) -> Iterator[Finding]:
    for block in page.blocks:
        for _, owner in walk_definitions(block):
            if isinstance(owner, Shape | Field):
                for key in owner.fields.keys() & owner.values.keys():
                    value = owner.values[key]
                    message = f'"{value.name}" is both a field and a value'
                    yield Finding(page.path, value.place.span, "defined-twice", message, "keep one")
