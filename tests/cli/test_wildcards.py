from annotator.cli.wildcards import expanded


def test_wildcards_are_expanded_and_all_else_is_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "1.md", "[1].md"):
        (tmp_path / name).touch()
    given = ["import", "*.txt", "[1].m?", "[1].md", "*.pdf", "--annotator", "Who?"]
    assert expanded(given) == ["import", "a.txt", "b.txt", "[1].md", "[1].md", "*.pdf", "--annotator", "Who?"]
