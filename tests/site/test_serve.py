"""The live preview."""

import multiprocessing
import random
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from threading import Thread

import pytest

from tests.site.sites import BuiltSite
from tests.vaults import note
from vaultkit.diagnostics import CannotRunError
from vaultkit.disk import site_source
from vaultkit.disk.site_source import SiteSource
from vaultkit.disk.workspace import Workspace
from vaultkit.serve import Preview, Server
from vaultkit.site import articles
from vaultkit.site.urls import attachment_url, note_url

FILES = {
    "Inn.md": "Beds. ![[m.png]]",
    "Mill.md": "Rye.",
    "m.png": b"map",
    "Secrets/A.md": "ZZHIDDEN",
}


def preview_of(vault):
    workspace = Workspace(vault.root, use_cache=False)
    return Preview(workspace, SiteSource(workspace, ["."], for_gm=False))


def contents(built):
    return {url: make() for url, make in built.files.made.items()} | built.files.copied


@pytest.fixture()
def get(make_vault):
    preview = preview_of(make_vault(FILES))
    preview.step()
    with Server(preview, 0) as server:
        thread = Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        assert server.socket.getsockname()[0] == "127.0.0.1"

        def get(path, **headers):
            connection = HTTPConnection(*server.server_address, timeout=20)
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read()

        yield get
        server.shutdown()
        thread.join()


def test_it_serves_the_site_and_nothing_else(get):
    assert b"Beds." in get(f"/{note_url('Inn.md')}?x=1")[1]
    assert get(f"/{attachment_url('m.png')}") == (200, b"map")
    assert get("/")[0] == 200
    for path in ("/Secrets/A.md", "/m.png", "/files/../Secrets/A.md", "/%2e%2e/vault/Inn.md"):
        status, page = get(path)
        assert (status, b"no page at this address" in page) == (404, True)
    assert get(f"/{note_url('Secrets/A.md')}")[0] == 404


def test_it_serves_part_of_a_file(get):
    url = f"/{attachment_url('m.png')}"
    assert get(url, Range="bytes=1-") == (206, b"ap")
    assert get(url, Range="bytes=0-1") == (206, b"ma")
    assert get(url, Range="bytes=9-") == (200, b"map")


def test_it_answers_only_to_its_own_name_and_pages(get):
    assert get("/", Host="localhost:1")[0] == 200
    assert get("/", Host="localhost.example.org")[0] == 403
    assert get("/data/search-0.js", **{"Sec-Fetch-Site": "cross-site"})[0] == 403


def test_only_what_a_change_reaches_is_rendered_again(make_vault, monkeypatch):
    vault = make_vault({**FILES, "Log.md": "![[Mill]]", "Map.md": "[[Mill]] [[Ford]]"})
    preview, rendered, render = preview_of(vault), [], articles.render_article
    preview.step()
    monkeypatch.setattr(articles, "render_article", lambda *a: rendered.append(a[1]) or render(*a))
    assert preview.step() is None
    vault.write("Mill.md", "Barley.")
    preview.step()
    assert sorted(rendered) == ["Log.md", "Mill.md"]
    vault.write("Ford.md", "Wet.")
    preview.step()
    assert sorted(rendered[2:]) == ["Ford.md", "Map.md"]


def test_after_any_edits_it_equals_a_cold_build(make_vault):
    pieces = [
        "[[A]]",
        "[[B#Top]]",
        "![[C]]",
        "![[B#Top]]",
        "# Top",
        "#x",
        "#x/y",
        "size:: 3",
        "Text",
    ]
    pieces += ["```dataview\nTABLE size\n```", "![[m.png]]", "## Secrets", "`= [[A]].size`"]
    pick, vault = random.Random(1), make_vault({"m.png": b"x"})
    preview = preview_of(vault)
    built = preview.step()
    for _ in range(40):
        path, text = (
            pick.choice(["A.md", "B.md", "F/B.md", "C.md"]),
            "\n\n".join(pick.sample(pieces, 4)),
        )
        vault.write(path, note("draft: true", text) if pick.random() < 0.15 else text)
        if pick.random() < 0.15:
            (vault.root / path).unlink()
        built = preview.step() or built
        assert contents(built) == contents(preview_of(vault).step())


def test_bad_settings_stop_it_only_until_they_are_mended(make_vault):
    vault = make_vault(FILES)
    preview = preview_of(vault)
    preview.step()
    vault.write("vaultkit.toml", '[site]\ncss = "my.css"')
    vault.write("Mill.md", "Barley.")
    with pytest.raises(CannotRunError):
        preview.step()
    vault.write("my.css", "p {}")
    preview.step()
    assert b"Barley." in preview.file(note_url("Mill.md"))
    vault.write("my.css", "b {}")
    preview.step()
    assert preview.file("assets/vault.css") == b"b {}"


def test_spawned_workers_build_the_same_site(sample, monkeypatch):
    alone = BuiltSite(sample)
    spawn = multiprocessing.get_context("spawn")
    monkeypatch.setattr(multiprocessing, "get_context", lambda _: spawn)
    monkeypatch.setattr(site_source, "is_worth_workers", lambda seconds: seconds > 0.005)
    assert BuiltSite(sample, out=sample.root.parent / "spawned").files == alone.files


def test_a_save_reloads_the_page(make_vault, open_page):
    vault = make_vault(FILES)
    command = [
        sys.executable,
        "-m",
        "vaultkit",
        "serve",
        vault.root,
        "--publish",
        ".",
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stdout if (m := re.search(r"http:\S+", line)))
            page = open_page(address + note_url("Mill.md"))
            vault.write("Mill.md", "Barley.")
            page.get_by_text("Barley.").wait_for()
            page.close()
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(20) == 0


def test_a_note_saved_during_a_build_is_judged_as_it_is_now(make_vault):
    vault = make_vault(FILES)
    workspace = Workspace(vault.root, use_cache=False)
    workspace.refresh(check=False)
    vault.write("Mill.md", note("publish: false", "ZZHIDDEN"))
    built = SiteSource(workspace, ["."], for_gm=False).build()
    assert list(built.redacted.notes) == ["Inn.md"]
