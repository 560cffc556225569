from collections import deque

import pytest

from annotator.choice import Choice
from annotator.project import bulk
from annotator.project.annotators import enrol
from annotator.project.census import Census
from annotator.project.documents import list_documents
from annotator.project.importing import import_files
from annotator.project.loaded import Systems
from annotator.project.pool import Pool
from annotator.project.scope import Scope
from annotator.project.suggesting import suggest


@pytest.mark.parametrize(
    ("right", "checked", "bound"), [(0, 40, 0), (59, 59, 0.05 ** (1 / 59)), (9, 10, 0.6058)]
)
def test_the_lower_bound_is_clopper_and_pearsons(right, checked, bound):
    assert bulk.Precision(right, checked).lower_bound == pytest.approx(bound, abs=1e-4)


def test_an_occurrence_that_fits_no_gloss_is_left_out(project, write):
    texts = ["A dark cloud hid the sun.", "The firm moved its database servers and software to the cloud."]
    import_files(project, [write(f"{at}.txt", text) for at, text in enumerate(texts)])
    pool, systems, census = (
        Pool(project, Choice("combined")),
        Systems(project.lexicon),
        Census(project, enrol(project, "Ann")),
    )
    deque(suggest(project, pool.choice, systems=systems, pool=pool), 0)
    census.follow(list_documents(project), Scope())
    clouds = census.finish().targets([("cloud", "NOUN")])
    assert bulk.fitting(pool.advice(), clouds).tolist() == clouds[:1].tolist()
