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
_TOKEN = re.compile(r""""[^"]*+"|'[^']*+'|#.*|[\w-]++""")
_SPLIT_AT_COMMAS = ("system", "properties", "words", "more_words", "exclude")
LEVELS = ("off", "info", "warning", "error")
SECRET_WORDS = (
    "secret", "secrets", "hidden", "private", "spoiler", "spoilers", "gm", "dm", "story teller",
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
    is_set_up: bool = False
    """`vaultkit.toml` sets something. Until then, a `publish: true` may be for Obsidian Publish."""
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
            matches = GitIgnoreSpec.from_lines(map(_as_pattern, self.exclude)).match_file
        except (ValueError, re.error) as error:
            raise self.mistake("exclude", f"exclude has a bad pattern: {error}") from None
        # `[Old] Plots` and `!Archive` are names as well as patterns, and a note needs no `.md`.
        names = [folder_prefix(name) for name in self.exclude if "*" not in name]
        prefixes = tuple(filter(None, names))
        return lambda path: matches(path) or f"{path.removesuffix('.md')}/".startswith(prefixes)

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
    return CannotRunError(f"{SETTINGS_FILE}:{_line_of(text, word)}: {message}")


def _line_of(text: str, word: str) -> int:
    """The first line that has a word as a name or a value, or failing that anywhere."""
    wanted = key_of(word)
    lines = [
        [key_of(token.strip("\"'")) for token in _TOKEN.findall(line) if token[0] != "#"]
        for line in text.split("\n")
    ]
    whole = (n for n, tokens in enumerate(lines, 1) if wanted in tokens)
    within = (n for n, tokens in enumerate(lines, 1) if wanted in "".join(tokens))
    return next(whole, 0) or next(within, 1)


def read_settings(files: Mapping[str, str]) -> Settings:
    """From the texts of those `SETTINGS_FILES` that exist."""
    text = normalize(files.get(SETTINGS_FILE, ""))
    app = _obsidian_settings(files, _APP)
    folders = (_obsidian_settings(files, path).get(key) for path, key in _TEMPLATE_SETTINGS.items())
    style = app.get("newLinkFormat")
    table = _toml(text)
    return Settings(
        **_read_table(table, Choices, text),
        is_set_up=any(table.values()),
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
            hint = _where_it_belongs(key) or did_you_mean(key, shape.__struct_fields__)
            others = f"; the settings here are {listed(shape.__struct_fields__)}"
            raise _mistake(text, key, f'there is no setting "{key}"{hint or others}')
        setting = known[key_of(key)]
        if setting.name in values:
            raise _mistake(text, key, f"{setting.name} is given twice, in two spellings; keep one")
        values[setting.name] = _read_value(setting.name, value, setting.type, text)
    return values


def _where_it_belongs(key: str) -> str:
    """A setting below the wrong heading is in the wrong section, which is easy to miss."""
    for section in msgspec.structs.fields(Choices):
        if key_of(key) == section.name:
            return " in this section; move it to the top, above the first [section]"
        if key_of(key) in map(key_of, getattr(section.type, "__struct_fields__", ())):
            return f" here; put it below a line [{section.name}]"
    return ""


def _read_pairs(section: str, pairs: dict[str, Any], text: str) -> dict[str, str]:
    for name, value in pairs.items():
        is_level = isinstance(value, str) and value.strip().lower() in LEVELS
        if name in Choices.__struct_fields__ and (section == "lint" or not isinstance(value, str)):
            raise _mistake(text, name, f'there is no setting "{name}"{_where_it_belongs(name)}')
        if section == "lint" and not is_level:
            levels = listed([f'"{level}"' for level in LEVELS], "or")
            raise _mistake(text, name, f"{name} must be {levels}")
        if not isinstance(value, str):
            raise _mistake(text, name, f'"{name}" must be given one kind, in quotes')
    return {name: v.strip().lower() if section == "lint" else v for name, v in pairs.items()}


def _read_value(name: str, value: Any, wanted: Any, text: str) -> Any:
    if isinstance(wanted, type) and issubclass(wanted, Struct):
        if not isinstance(value, dict):
            raise _mistake(text, name, f"{name} must be a section, written [{name}]")
        return wanted(**_read_table(value, wanted, text))
    typed = [*value] if isinstance(value, list | dict) else [value]
    if any(isinstance(each, str) and re.search(r"[\x00-\x1f]", each) for each in typed):
        # TOML reads the `\n` of `Places\notes` as a line end, so it would match nothing.
        raise _mistake(text, name, f"{name} has a \\ or a line end in it; write / between folders")
    if wanted == tuple[str, ...] and isinstance(value, str):
        parts = [part.strip() for part in value.split(",") if part.strip()]
        # A folder's name may hold a comma, so what is excluded is read both ways.
        whole = [value] if name == "exclude" and len(parts) > 1 else []
        value = whole + parts if name in _SPLIT_AT_COMMAS else [value]
    if wanted == dict[str, str] and isinstance(value, dict):
        return _read_pairs(name, value, text)
    try:
        return msgspec.convert(value, wanted)
    except msgspec.ValidationError:
        form = _FORMS.get(wanted, f'a section of name = "text" lines, written [{name}]')
        raise _mistake(text, name, f"{name} must be {form}") from None


_FORMS = {
    str: "text in quotes",
    tuple[str, ...]: 'text in quotes, or a list such as ["one", "two"]',
}
