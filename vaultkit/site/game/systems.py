"""A system as the site presents it: its pages in reading order, and which are house rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from vaultkit.rulebook.book import Book
from vaultkit.rulebook.definitions import Computed, Field, Place
from vaultkit.rulebook.loader import built_in_pages, built_in_texts
from vaultkit.rulebook.moves import Move
from vaultkit.rulebook.pages import FENCE, Page, read_page
from vaultkit.rulebook.rules import COMMON, RULES_KIND
from vaultkit.sheets.campaign import Campaign
from vaultkit.site.game.phrasing import Phrasing, spaced
from vaultkit.site.library import Library
from vaultkit.site.markup.rendering import render_line
from vaultkit.site.urls import stem
from vaultkit.syntax.document import parse_document
from vaultkit.syntax.tree import Document, flattened
from vaultkit.vault.link_writing import write_link
from vaultkit.vault.resolver import is_note, note_name
from vaultkit.wording import key_of

USUAL_KIND = "character"
_FRONTMATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)
_SECTION = re.compile(r"^(?=## )", re.MULTILINE)
_CODE_SAMPLE = re.compile(rf"^```(?!{FENCE})\w", re.MULTILINE)


@dataclass(frozen=True)
class RulePage:
    page: Page
    text: str
    blocks: dict[str, Book]
    """By the stripped text of the fence."""

    @property
    def is_original(self) -> bool:
        return self.page.built_in or self.page.replaces


def _rule_page(page: Page, text: str, document: Document) -> RulePage:
    fences = (
        "\n".join(line.text for line in element.lines).strip()
        for element in flattened(document.body)
        if element.kind == "fence" and element.info.lower().split()[:1] == [FENCE]
    )
    return RulePage(page, text, dict(zip(fences, page.blocks, strict=True)))


def published_pages(library: Library, campaign: Campaign) -> dict[str, RulePage]:
    pages = {}
    for path in sorted(filter(is_note, campaign.vault.files())):
        if campaign.kind(path) == RULES_KIND and path in library.redacted.notes:
            document = campaign.vault.document(path)
            page = read_page(path, document, lambda *_: None, built_in=False)
            if key_of(page.system) in campaign.rules.systems:
                pages[path] = _rule_page(page, library.vault.text(path), document)
    return pages


def _built_in(path: str) -> RulePage:
    """Without its comments, or its sections that show a GM what to type."""
    text = built_in_texts()[path]
    sections = _SECTION.split(_COMMENT.sub("", _FRONTMATTER.sub("", text)))
    prose = "".join(section for section in sections if not _CODE_SAMPLE.search(section))
    page = next(page for page in built_in_pages() if page.path == path)
    return _rule_page(page, prose, parse_document(text))


@dataclass(frozen=True, eq=False)
class GameSystem:
    key: str
    library: Library
    campaign: Campaign
    published: dict[str, RulePage]

    @property
    def book(self) -> Book:
        return self.campaign.rules.book(self.key)

    @cached_property
    def pages(self) -> list[RulePage]:
        """Its own, then those that it builds on, then the house rules."""
        systems = self.campaign.rules.systems
        pages: list[RulePage] = []
        for key in (self.key, *reversed(systems[self.key].ancestors)):
            pages += map(_built_in, systems[key].built_in_pages if key != COMMON else ())
            pages += (p for p in self.published.values() if key_of(p.page.system) == key)
        return sorted(pages, key=lambda page: not page.is_original)

    @cached_property
    def house_paths(self) -> set[str]:
        """A game that is wholly the vault's own has none."""
        is_amended = any(page.is_original for page in self.pages)
        return {page.page.path for page in self.pages if is_amended and not page.is_original}

    @cached_property
    def title(self) -> str:
        own = [page for page in self.pages if key_of(page.page.system) == self.key]
        if own and own[0].is_original:
            return min((note_name(page.page.path) for page in own if page.is_original), key=len)
        name = self.campaign.rules.systems[self.key].name
        return spaced(name).title() if name.islower() else name

    @property
    def slug(self) -> str:
        return stem("rules", self.key, self.campaign.rules.systems[self.key].name)

    @property
    def url(self) -> str:
        return f"rules-{self.slug}.html"

    @property
    def quick_url(self) -> str:
        return f"quick-{self.slug}.html"

    def traits(self, kinds: Iterable[str]) -> dict[str, Field | Computed]:
        """The first kind to have a name says what it means."""
        shapes = [self.campaign.rules.ruleset((self.key,), key_of(kind)).shape for kind in kinds]
        traits: dict[str, Field | Computed] = {}
        for shape in reversed(shapes):
            traits |= {**shape.fields, **shape.values}
        return traits

    def phrasing(self, move: Move) -> Phrasing:
        kinds = [kind for role in (move.actor, move.target) if role for kind in role.kinds]
        return Phrasing(self.book, self.traits([USUAL_KIND, *kinds]), move)

    def house_link(self, places: Iterable[Place]) -> str:
        """HTML that leads to the last house rule among them, or nothing."""
        house = [place for place in places if not place.built_in and place.path in self.house_paths]
        if not house:
            return ""
        library, link_format = self.library, self.campaign.settings.link_format
        path, heading = house[-1].path, house[-1].heading
        return render_line(
            library, "", write_link(library.vault, link_format, path, "", "House rule", heading)
        )
