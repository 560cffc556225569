from annotator.formats.keys import read_keys
from annotator.project.file import Project
from annotator.project.worksheet import Worksheet
from tests.samples import STORY


def test_the_whole_job_by_keystrokes(user, write, tmp_path, lexicon):
    user.new_project()
    user.press("Ctrl+I")
    user.type(write("story.txt", STORY))
    user.press("Return")
    assert user.word == "bank"

    user.press("Right", "Left")  # senses are put in order on arrival
    confidences = [candidate.probability for candidate in user.senses]
    assert confidences == sorted(confidences, reverse=True) and confidences[0] > 0.1
    accepted = user.senses[0].sense.key
    user.press("Return")
    with Project(tmp_path / "work.senses", lexicon) as on_disk:
        assert Worksheet(on_disk, user.session.who, 1).decision(0)[:2] == ((accepted,), "accepted")

    assert user.word == "raise"
    corrected = user.senses[1].sense.key
    user.press("3", "Ctrl+Z")
    assert user.word == "raise" and not any(candidate.chosen for candidate in user.senses)
    user.press("2")
    assert user.word == "interest rate" and user.senses[0].remark == "only sense"
    user.press("Tab", "0", "Return")
    stopped_at = user.word

    user.restart()
    assert user.word == stopped_at
    user.press("Ctrl+Z")
    assert user.word == "give up"

    user.press("Ctrl+E")
    user.type(tmp_path / "out")
    user.press("Return")
    message = user.read_message()
    assert "2 labelled targets" in message and "1 no sense fits" in message
    assert list(read_keys(tmp_path / "out.gold.key.txt").values()) == [(accepted,), (corrected,)]

    user.press("Ctrl+2")
    table = user.workspace.report.overall.table
    rows = {row[1]: dict(zip(table.header, row, strict=True)) for row in table.rows}
    assert rows.keys() == {"combined", "combined+learning", "encoder", "wsd-tm", "ppr", "first-sense"}
    followed = rows["combined+learning"]
    assert [followed[name] for name in ("Decisions", "Gold", "No sense fits", "F1")] == [
        "assisted",
        "2",
        "1",
        "50.0",
    ]
