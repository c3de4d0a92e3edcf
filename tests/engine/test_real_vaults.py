from tests.vaults import DiskVault


def test_compile_changes_no_byte_of_a_vault_without_sheets(real_vault):
    vault = DiskVault(real_vault)
    before = vault.snapshot()
    cold = vault.findings()
    assert "internal-error" not in {finding["rule"] for finding in cold}
    assert vault.run("compile").exit_code in (0, 1)
    assert vault.snapshot() == before
    assert vault.findings() == cold
