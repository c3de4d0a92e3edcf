"""Settings: `vaultkit.toml`, and the few of Obsidian's own that matter."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from vaultkit.diagnostics import CannotRunError
from vaultkit.source import normalize
from vaultkit.vault.resolver import fold, is_note
from vaultkit.wording import did_you_mean, key_of, listed

SETTINGS_FILE = "vaultkit.toml"
_APP = ".obsidian/app.json"
_TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}
SETTINGS_FILES = (SETTINGS_FILE, _APP, *_TEMPLATE_SETTINGS)
LEVELS = ("off", "info", "warning", "error")
SECRET_WORDS = (
    "secret", "secrets", "hidden", "private", "spoiler", "spoilers", "gm", "dm", "storyteller",
    "game master", "dungeon master", "ST",
)  # fmt: skip


class LinkFormat(Struct, frozen=True):
    path: Literal["shortest", "relative", "absolute"] = "shortest"
    markdown: bool = False


class SiteSettings(Struct, frozen=True):
    title: str = ""
    url: str = ""
    publish: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()
    css: tuple[str, ...] = ()
    """Stylesheets, by their paths from the vault's root."""
    mermaid: str = ""
    """The path of a mermaid.min.js."""


class SecretSettings(Struct, frozen=True):
    words: tuple[str, ...] = SECRET_WORDS
    """A word in capitals matches only in capitals."""
    more_words: tuple[str, ...] = ()
    """Adds to `words`, so that the usual ones need not be typed again."""
    cleared: tuple[str, ...] = ()
    """Names that hold a secret word by chance."""


class Choices(Struct, frozen=True):
    """What `vaultkit.toml` can say."""

    system: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    kinds: dict[str, str] = {}
    lint: dict[str, str] = {}
    site: SiteSettings = field(default_factory=SiteSettings)
    secrets: SecretSettings = field(default_factory=SecretSettings)


class Settings(Choices, frozen=True, dict=True):
    link_format: LinkFormat = field(default_factory=LinkFormat)
    template_folders: tuple[str, ...] = ()
    text: str = ""
    """`vaultkit.toml` as typed, to give the line of a mistake."""

    def is_template(self, path: str) -> bool:
        folded = fold(path)
        return "/templates/" in f"/{folded}" or folded.startswith(self.template_folders)

    def is_excluded(self, path: str) -> bool:
        """Such a note is a link target, but is not checked, compiled or published."""
        return self.is_template(path) or (bool(self.exclude) and self._excludes(fold(path)))

    @cached_property
    def _excludes(self) -> Callable[[str], bool]:
        from pathspec import GitIgnoreSpec

        try:
            return GitIgnoreSpec.from_lines(map(_as_pattern, self.exclude)).match_file
        except (ValueError, re.error) as error:
            raise self.mistake("exclude", f"exclude has a bad pattern: {error}") from None

    @cached_property
    def published_folders(self) -> tuple[str, ...]:
        return tuple(folder_prefix(folder) for folder in self.site.publish if folder.strip())

    def folder_kind(self, path: str) -> str | None:
        """The kind that `[kinds]` gives the innermost folder around a note."""
        if not self.kinds or not is_note(path):
            return None
        folded = fold(path)
        return next((kind for folder, kind in self._kinds if folded.startswith(folder)), None)

    @cached_property
    def _kinds(self) -> list[tuple[str, str]]:
        folders = ((folder_prefix(folder), key_of(kind)) for folder, kind in self.kinds.items())
        return sorted(folders, reverse=True)

    def mistake(self, word: str, message: str) -> CannotRunError:
        return _mistake(self.text, word, message)


def _as_pattern(pattern: str) -> str:
    return fold(pattern.strip()).replace("\\", "/").removeprefix("./")


def folder_prefix(folder: str) -> str:
    """What the folded paths inside a folder start with, however the folder was typed."""
    steps = [step for step in _as_pattern(folder).split("/") if step not in ("", ".", "*", "**")]
    return "".join(f"{step}/" for step in steps)


def _mistake(text: str, word: str, message: str) -> CannotRunError:
    lines = (line.partition("#")[0] for line in text.split("\n"))
    number = next((n for n, line in enumerate(lines, 1) if key_of(word) in key_of(line)), 1)
    return CannotRunError(f"{SETTINGS_FILE}:{number}: {message}")


def read_settings(files: Mapping[str, str]) -> Settings:
    """From the texts of those `SETTINGS_FILES` that exist."""
    text = normalize(files.get(SETTINGS_FILE, ""))
    app = _obsidian_settings(files, _APP)
    folders = (_obsidian_settings(files, path).get(key) for path, key in _TEMPLATE_SETTINGS.items())
    style = app.get("newLinkFormat")
    return Settings(
        **_read_table(_toml(text), Choices, text),
        link_format=LinkFormat(
            style if style in ("relative", "absolute") else "shortest",
            app.get("useMarkdownLinks") is True,
        ),
        template_folders=tuple(filter(None, (folder_prefix(str(f or "")) for f in folders))),
        text=text,
    )


def _toml(text: str) -> dict[str, Any]:
    if not text:
        return {}
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        number = line[1] if line else text.count("\n") + 1
        raise CannotRunError(
            f"{SETTINGS_FILE}:{number}: {error}. Names and folders go in straight double quotes, "
            'with / between folders, as in exclude = ["Old/Notes"]'
        ) from None


def _obsidian_settings(files: Mapping[str, str], path: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(normalize(files.get(path, "{}")), type=dict[str, Any])
    except msgspec.DecodeError:
        # Obsidian too falls back to its defaults.
        return {}


def _read_table(table: dict[str, Any], shape: type[Struct], text: str) -> dict[str, Any]:
    known = {key_of(f.name): f for f in msgspec.structs.fields(shape)}
    values = {}
    for key, value in table.items():
        if key_of(key) not in known:
            hint = did_you_mean(key, shape.__struct_fields__)
            others = f"; the settings here are {listed(shape.__struct_fields__)}"
            raise _mistake(text, key, f'there is no setting "{key}"{hint or others}')
        setting = known[key_of(key)]
        values[setting.name] = _read_value(setting.name, value, setting.type, text)
    for rule, level in values.get("lint", {}).items():
        if level.lower() not in LEVELS:
            raise _mistake(text, rule, f'{rule} must be {listed(LEVELS, "or")}, not "{level}"')
    return values


def _read_value(name: str, value: Any, wanted: Any, text: str) -> Any:
    if isinstance(wanted, type) and issubclass(wanted, Struct):
        if not isinstance(value, dict):
            raise _mistake(text, name, f"{name} must be a section, written [{name}]")
        return wanted(**_read_table(value, wanted, text))
    if wanted == tuple[str, ...] and isinstance(value, str):
        value = [value]
    try:
        return msgspec.convert(value, wanted)
    except msgspec.ValidationError:
        form = _FORMS.get(wanted, f'a section of name = "text" lines, written [{name}]')
        raise _mistake(text, name, f"{name} must be {form}") from None


_FORMS = {
    str: "text in quotes",
    bool: "true or false",
    tuple[str, ...]: 'text in quotes, or a list such as ["one", "two"]',
}
