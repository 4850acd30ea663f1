"""The stored audit of public repositories."""

import make_survey
import pandas as pd
import pytest

STORED = pd.read_csv(make_survey.HERE / "survey_results.csv")


def test_every_verdict_is_the_expected_one():
    expected = make_survey.FILES.dropna(subset="expected")
    assert STORED["path"].tolist() == expected["path"].tolist()
    assert STORED["kind"].tolist() == expected["expected"].tolist()


@pytest.mark.needs_data
def test_a_repository_with_all_three_kinds_is_as_stored():
    found = make_survey.table(["CunmeiJi/AEMDA"])
    stored = STORED.query("repository == 'CunmeiJi/AEMDA'").reset_index(drop=True)
    pd.testing.assert_frame_equal(found, stored, atol=2e-4)
