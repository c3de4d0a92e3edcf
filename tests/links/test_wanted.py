def test_most_linked_first_and_no_faults_among_them(make_vault):
    vault = make_vault(
        {
            "A.md": "[[Abbey]] [[Zed]] [[Zed#Past]] [[Salt Raod]] [[Old/B]]",
            "B.md": "[[zed]] ![[map.png]] %%[[Idea]]%%",
            "Salt Road.md": "",
            "Templates/T.md": "[[Name]]",
            "vaultkit.toml": '[lint]\nunwritten-note = "off"',
        }
    )
    assert vault.json("wanted") == [
        {"name": "Zed", "links": 3, "sources": ["A.md", "B.md"]},
        {"name": "Abbey", "links": 1, "sources": ["A.md"]},
    ]
    assert vault.run("wanted").stdout.split()[:3] == ["Zed", "3", "links"]


def test_a_long_list_is_cut_to_a_screen(make_vault):
    vault = make_vault({"A.md": " ".join(f"[[Session {n}]]" for n in range(200))})
    assert "vaultkit wanted --all" in vault.run("wanted").stdout
    assert vault.run("wanted", "--all").stdout.count("Session") == 200
