"""Folds go out as CSV, and scores made elsewhere come back."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mirlib
from mirlib.splits import PROTOCOLS

SMALL = mirlib.simulate(20, 10, 60).network
RENAMING = {
    "sim-disease-1": "=1+1",
    "sim-disease-2": "NA",
    "sim-disease-3": "007",
}
NETWORK = mirlib.Network.from_pairs(SMALL.evidence.replace(RENAMING))


def score_elsewhere(path):
    """Popularity, from the exported file alone."""
    folds, scored = pd.read_csv(path, keep_default_na=False), []
    for _, fold in folds.groupby("fold"):
        train, test = (fold[fold["role"] == r] for r in ("train", "score"))
        mirna, disease = (
            test[side].map(train[side].value_counts()).fillna(0) + 1
            for side in ("mirna", "disease")
        )
        scored.append(test.assign(score=mirna * disease))
    return pd.concat(scored).sample(frac=1, random_state=0)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_same_metrics_as_in_process(tmp_path, protocol):
    plan = mirlib.split(NETWORK, protocol)
    mirlib.export_folds(plan, tmp_path / "folds.csv")
    score_elsewhere(tmp_path / "folds.csv").to_csv(tmp_path / "r.csv", quoting=2)
    outside = mirlib.evaluate_scores(plan, tmp_path / "r.csv")
    inside = mirlib.evaluate(NETWORK, mirlib.Popularity(), protocol)
    np.testing.assert_array_equal(outside.summary(), inside.summary())


def test_folds_and_scores_of_version_1_open():
    released = Path(__file__).with_name("released")
    network = mirlib.read(released / "links.csv")
    stored = mirlib.evaluate_scores(
        mirlib.split(network, folds=3), released / "scores.csv"
    )
    fresh = mirlib.evaluate(network, mirlib.Popularity(), folds=3)
    np.testing.assert_array_equal(stored.summary(), fresh.summary())


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("spell", [str.upper, str])
def test_scores_open_however_their_names_are_read_now(tmp_path, protocol, spell):
    typed = {"sim-disease-1": "gastric cancer", "sim-disease-2": "HCC"}
    rows = SMALL.evidence.replace(typed | {"sim-mir-3": "miR-422b"})
    then, now = mirlib.Network.from_pairs(rows), mirlib.read(rows)
    mirlib.export_folds(mirlib.split(then, protocol), tmp_path / "folds.csv")
    scores = score_elsewhere(tmp_path / "folds.csv")
    scores[["mirna", "disease"]] = scores[["mirna", "disease"]].map(spell)
    stored = mirlib.evaluate_scores(mirlib.split(now, protocol), scores)
    expected = mirlib.evaluate(then, mirlib.Popularity(), protocol)
    np.testing.assert_allclose(stored.summary(), expected.summary())


def test_missing_and_conflicting_scores_are_errors(tmp_path):
    plan = mirlib.split(NETWORK)
    mirlib.export_folds(plan, tmp_path / "folds.csv")
    scores = score_elsewhere(tmp_path / "folds.csv")
    for table, message in [
        (scores[1:], "1 pairs of fold . are missing"),
        (pd.concat([scores, scores[:1].assign(score=-1)]), "a second score"),
        (scores.assign(fold=scores["fold"] + 1), "numbered 0 to 4"),
        (scores.replace("007", "008"), "names '008'"),
        (scores.drop(columns="fold"), "no column headed 'fold'"),
    ]:
        with pytest.raises(ValueError, match=message):
            mirlib.evaluate_scores(plan, table)


@pytest.mark.parametrize("dropped", [[], ["role"]])
def test_scores_made_for_other_folds_are_refused(tmp_path, dropped):
    mirlib.export_folds(mirlib.split(NETWORK, seed=1), tmp_path / "folds.csv")
    every_row = pd.read_csv(tmp_path / "folds.csv", keep_default_na=False).assign(
        score=1
    )
    with pytest.raises(ValueError, match="that the folds were exported with"):
        mirlib.evaluate_scores(mirlib.split(NETWORK), every_row.drop(columns=dropped))
    every_row.to_csv(tmp_path / "r.tsv", sep="\t", index_label=False)  # as R writes
    assert (
        mirlib.evaluate_scores(mirlib.split(NETWORK, seed=1), tmp_path / "r.tsv").auroc
        == 0.5
    )
