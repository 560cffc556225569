from tests.wordnets import GLOSSARY, conllu, new_machine


def test_a_glossary_is_added_chosen_and_used_on_a_machine_with_no_wordnet(user, write, monkeypatch, tmp_path):
    new_machine(monkeypatch, tmp_path / "first")
    user.restart()
    assert user.window.start_page.wordnet.isVisible()
    user.drop(write("work.conllu", conllu("bank loan deposit money")))
    user.type("Ann")
    user.press("Alt+A")
    user.type(write("terms.csv", GLOSSARY + "loan,thing,l1,money lent"))
    user.press("Return")
    assert "line 10" in user.dialog.problem.text()
    write("terms.csv", GLOSSARY)
    user.press("Return")
    user.press("Alt+N", "Return")
    assert user.window.workspace.session.project.lexicon.title == "terms"
    assert user.word == "bank"
    user.press("Return")

    new_machine(monkeypatch, tmp_path / "second")
    user.restart()
    user.command("inventories")
    assert user.dialog.table.topLevelItem(1).text(0) == "terms"
    user.press("Escape")
    user.press("Ctrl+E", "Return")
    [keys] = tmp_path.glob("*.gold.key.txt")
    assert keys.read_text().split()[1] == "bank_firm"
