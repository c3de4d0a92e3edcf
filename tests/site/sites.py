"""Building a site with the command, and reading what it wrote."""

import json
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from vaultkit.site.plain_text import plain_text
from vaultkit.site.urls import note_url


class Tags(HTMLParser):
    """Each tag of some HTML, with its attributes."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def values(self, *names):
        return [attrs[name] for _, attrs in self.found for name in names if name in attrs]


class BuiltSite:
    def __init__(self, vault, *options, out=None):
        self.out = out or vault.root.parent / "site"
        result = vault.run("site", "--out", self.out, *options)
        assert result.exit_code == 0, result.stderr
        self.report = result.stdout
        assert "vaultkit failed" not in self.report
        files = (file for file in self.out.rglob("*") if file.is_file())
        self.files = {file.relative_to(self.out).as_posix(): file.read_bytes() for file in files}

    def page(self, path):
        return self.files[note_url(path)].decode()

    def content(self, path):
        """The HTML of the note itself."""
        return self.page(path).split('<div class="vk-content">\n')[1].split("</div>\n</article>")[0]

    def text(self, path):
        return plain_text(self.content(path))

    def address(self, path=None):
        return (self.out / (note_url(path) if path else "index.html")).as_uri()

    def data(self, url):
        return json.loads(self.files[url].partition(b",")[2].removesuffix(b");\n"))

    def has(self, word):
        """Whether it is in any file, or in a file's name."""
        word = word.lower()
        return any(word in url or word.encode() in data.lower() for url, data in self.files.items())

    def dead_links(self):
        pages = {u: Tags(data.decode()) for u, data in self.files.items() if u.endswith(".html")}
        ids = {url: set(tags.values("id")) for url, tags in pages.items()}
        dead = []
        for url, tags in pages.items():
            for link in tags.values("href", "src", "data"):
                parts = urlsplit(link.replace("[", "").replace("]", ""))
                target, place = parts.path or url, unquote(parts.fragment)
                is_missing = target not in self.files or (
                    place and target in ids and place not in ids[target]
                )
                if is_missing and not parts.scheme:
                    dead.append((url, link))
        return dead
