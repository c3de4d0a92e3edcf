import pytest

ALLOW = "%% vaultkit-allow: missing-attachment %%"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"![[a.png]] {ALLOW}\n![[b.png]]", [2]),
        (f"{ALLOW}\n![[a.png]]\n![[b.png]]", [3]),
        (f"{ALLOW}\r\n![[a.png]]\r\n", []),
        (f"> {ALLOW}\n> ![[a.png]]", []),
        (f"{ALLOW}\n%% vaultkit-allow: broken-link %%\n![[a.png]]", []),
        ("![[a.png]] <!--Vaultkit-Allow: broken-link, Missing Attachment-->", []),
        ("![[a.png]] %% vaultkit-allow: missing-attachment (Sam is drawing it) %%", []),
        (f"{ALLOW}\n\n![[a.png]]", [3]),
        (f"Words {ALLOW}\n![[a.png]]", [2]),
        (f"![[a.png]] `{ALLOW}`", [1]),
        ("![[a.png]] %% vaultkit-allow: broken-link %%", [1]),
    ],
)
def test_a_comment_allows_one_rule_on_one_line(make_vault, text, lines):
    findings = make_vault({"Log.md": text}).findings()
    assert [f["line"] for f in findings if f["rule"] == "missing-attachment"] == lines
