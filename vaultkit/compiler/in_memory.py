"""A run on a vault that exists only as texts."""

from collections.abc import Mapping

from vaultkit.compiler.results import Results
from vaultkit.compiler.run import Run
from vaultkit.config import read_settings
from vaultkit.diagnostics import Finding
from vaultkit.vault.index import TextStore
from vaultkit.vault.resolver import Resolver, is_read


def run_on(texts: Mapping[str, str]) -> Run:
    run = Run(read_settings(texts), Resolver(texts), TextStore(texts), Results())
    run.update([path for path in texts if is_read(path)], texts, ())
    run.check()
    return run


def findings_of(texts: Mapping[str, str]) -> list[Finding]:
    return run_on(texts).results.findings()
