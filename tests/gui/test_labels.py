from annotator.project.annotators import list_annotators
from annotator.project.decisions import decided_counts
from tests.project.test_verdicts import ROWS, table
from tests.samples import LEND, XML


def test_a_dropped_table_loads_its_annotators_and_goes_out_in_the_format_chosen(user, write, tmp_path):
    user.new_project()
    user.drop(
        write("small.xml", XML), write("verdicts.csv", table([*ROWS[:4], ["d000.s000.t001", "Bo", LEND]]))
    )
    user.press("Return")
    assert "1 label and 1 flag of Bo" in user.read_message()
    project = user.session.project
    assert [who.name for who in list_annotators(project)] == ["Ann", "Bo"]
    assert decided_counts(project) == {1: 2}

    user.press("Ctrl+E", "Alt+F", "Down", "Return")
    assert "work.gold.conllu" in user.read_message()
    assert (tmp_path / "work.gold.conllu").read_text().count("Sense=") == 1
