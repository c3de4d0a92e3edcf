"""A live preview on this computer alone.

An address is only ever looked up among the site's own files, and never becomes a path.
"""

import mimetypes
import os
import re
import secrets
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import unquote

from vaultkit.disk.site_source import Built, SiteSource, attachment_bytes
from vaultkit.disk.workspace import Workspace
from vaultkit.site import urls
from vaultkit.site.look import Look
from vaultkit.site.templates import FOLDER

LOOPBACK = "127.0.0.1"
_LIVE_SCRIPT, _LIVE_EVENTS = ".live.js", ".live"
_HEARTBEAT_SECONDS = 15
_RANGE = re.compile(r"bytes=(\d{1,15})-(\d{0,15})")
_TYPES = mimetypes.MimeTypes()
"""Without the system's own table, which on Windows may call a script plain text."""


class Preview:
    """The newest site. Its lock keeps a page from being made while the site is rebuilt."""

    def __init__(self, workspace: Workspace, source: SiteSource) -> None:
        self._workspace, self._source = workspace, source
        self._changed = threading.Condition()
        self._built: Built | None = None
        self._seen: tuple[Look, list[int]] | None = None
        self.version = ""

    def step(self) -> Built | None:
        """Catches up once; None if nothing had changed. Bad settings raise until mended."""
        with self._changed:
            seen, self._seen = self._seen, None
            changed = self._workspace.refresh(check=False)
            if not changed and seen == self._beside_the_notes():
                self._seen = seen
                return None
            self._built = self._source.build()
            self._seen, self.version = self._beside_the_notes(), secrets.token_hex(8)
            self._changed.notify_all()
            return self._built

    def _beside_the_notes(self) -> tuple[Look, list[int]]:
        """The styles and the attachments' times, which a refresh does not look at."""
        times = []
        for path in self._built.files.copied.values() if self._built else ():
            with suppress(OSError):
                times.append((self._workspace.root / path).stat().st_mtime_ns)
        return self._source.look(), times

    def file(self, url: str) -> bytes | None:
        with self._changed:
            assert self._built is not None
            made, copied = self._built.files.made, self._built.files.copied
            if url.endswith(".html") and url in made:
                tag = f'<script src="/{_LIVE_SCRIPT}" data-version="{self.version}"></script>'
                return made[url]().replace(b"</head>", f"{tag}</head>".encode(), 1)
            if url in made:
                return made[url]()
        with suppress(KeyError, OSError):
            return attachment_bytes(self._workspace.root, copied[url])
        return (FOLDER / "assets/live.js").read_bytes() if url == _LIVE_SCRIPT else None

    def next_version(self, known: str) -> str:
        with self._changed:
            self._changed.wait_for(lambda: self.version != known, _HEARTBEAT_SECONDS)
            return self.version


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would let two previews share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.preview = preview
        self.address = f"http://{LOOPBACK}:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # The base class also asks DNS for this computer's name.


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        url = unquote(self.path.partition("?")[0]).removeprefix("/") or urls.HOME
        if not self._is_local():
            self._send(HTTPStatus.FORBIDDEN, "no.txt", f"Open {self.server.address}".encode())
        elif url == _LIVE_EVENTS:
            self._send_versions()
        elif (data := self.server.preview.file(url)) is not None:
            self._send(HTTPStatus.OK, url, data)
        else:
            page = self.server.preview.file(urls.NOT_FOUND) or b""
            self._send(HTTPStatus.NOT_FOUND, urls.NOT_FOUND, page)

    do_HEAD = do_GET

    def _is_local(self) -> bool:
        """Another site could point its own name here, or load the search text as a script."""
        host = self.headers.get("Host", "").lower().partition(":")[0]
        from_elsewhere = self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        opened = self.headers.get("Sec-Fetch-Dest") == "document"
        return host in (LOOPBACK, "localhost") and (opened or not from_elsewhere)

    def _start(self, status: HTTPStatus, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind + ("; charset=utf-8" if "text/" in kind else ""))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")

    def _send(self, status: HTTPStatus, name: str, data: bytes) -> None:
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        # Browsers need ranges to seek in a sound or a film.
        asked = _RANGE.fullmatch(self.headers.get("Range", "")) if status == HTTPStatus.OK else None
        start, size = int(asked[1]) if asked else 0, len(data)
        if asked and (part := data[start : int(asked[2] or size) + 1]):
            data = part
            self._start(HTTPStatus.PARTIAL_CONTENT, kind)
            self.send_header("Content-Range", f"bytes {start}-{start + len(part) - 1}/{size}")
        else:
            self._start(status, kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    def _send_versions(self) -> None:
        """Until the page closes, which the next write finds out."""
        self._start(HTTPStatus.OK, "text/event-stream")
        self.end_headers()
        version = ""
        while self.command == "GET":
            version = self.server.preview.next_version(version)
            self.wfile.write(f"data: {version}\n\n".encode())
