import pytest

from tests.faults import JOBS, Deciding, kill_often


@pytest.mark.parametrize("job", JOBS)
def test_a_killed_process_loses_nothing_and_its_work_can_go_on(job, tmp_path, lexicon):
    kills = 4 if job is Deciding else 2
    assert kill_often(job(tmp_path / "job", lexicon), lexicon, kills, seed=0)["killed"] == kills
