"""Vaults for tests: on disk behind the command, or in memory behind the compiler."""

import json
from contextlib import chdir

from click.testing import CliRunner

from vaultkit.cli import vaultkit
from vaultkit.compiler.in_memory import run_on
from vaultkit.report.sheet import sheet_data


def note(frontmatter, body=""):
    return f"---\n{frontmatter.strip()}\n---\n{body}"


def values_of(texts, path):
    """A note's values as `sheet --format json` gives them; None if it has no sheet."""
    sheet = run_on(texts).campaign().sheet(path)
    return sheet and sheet_data(sheet)


class DiskVault:
    def __init__(self, root, files=None):
        self.root = root
        root.mkdir(exist_ok=True)
        for path, content in (files or {}).items():
            self.write(path, content)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def snapshot(self):
        files = (file for file in self.root.rglob("*") if file.is_file())
        return {file.relative_to(self.root).as_posix(): file.read_bytes() for file in files}

    def run(self, *arguments):
        """Runs the command from the vault's root. Gives exit_code, stdout and stderr."""
        with chdir(self.root):
            runner = CliRunner(mix_stderr=False)
            return runner.invoke(vaultkit, list(map(str, arguments)), catch_exceptions=False)

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json").stdout)

    def findings(self, *arguments):
        return self.json("check", *arguments)

    def rules(self):
        """The ids of the errors and warnings."""
        return [f["rule"] for f in self.findings() if f["severity"] != "info"]

    def values(self, name):
        return self.json("sheet", name)["values"]
