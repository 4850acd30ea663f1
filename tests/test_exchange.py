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


def score_elsewhere(path, keep_train=False):
    """Popularity, from the exported file alone."""
    folds, scored = pd.read_csv(path, keep_default_na=False), []
    for _, fold in folds.groupby("fold"):
        train, test = (fold[fold["role"] == r] for r in ("train", "score"))
        mirna, disease = (
            test[side].map(train[side].value_counts()).fillna(0) + 1
            for side in ("mirna", "disease")
        )
        scored.append(test.assign(score=mirna * disease))
        if keep_train:
            scored.append(train)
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
@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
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


def exported_scores(tmp_path, network, protocol="kfold", **options):
    mirlib.export_folds(mirlib.split(network, protocol, **options), tmp_path / "f.csv")
    return score_elsewhere(tmp_path / "f.csv")


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_program_may_change_the_case_of_names(tmp_path, protocol):
    scores = exported_scores(tmp_path, SMALL, protocol)
    scores["mirna"] = scores["mirna"].str.upper()
    stored = mirlib.evaluate_scores(mirlib.split(SMALL, protocol), scores)
    assert stored.auroc == mirlib.evaluate(SMALL, mirlib.Popularity(), protocol).auroc


@pytest.mark.parametrize(
    ("protocol", "options"),
    [
        ("kfold", {"seed": 3}),
        ("kfold", {"repeats": 2}),
        ("loocv", {}),
        ("new-disease", {}),
        ("new-mirna", {"folds": 3}),
    ],
)
@pytest.mark.parametrize(
    "typed",
    [
        {"sim-disease-1": "gastric cancer", "sim-disease-2": "Stomach Neoplasms"},
        {"sim-mir-1": "miR-17-92", "sim-mir-2": "hsa-mir-17"},
    ],
    ids=["synonyms", "cluster"],
)
def test_scores_open_after_labels_merge_or_split(tmp_path, protocol, options, typed):
    rows = SMALL.evidence.replace(typed)
    then, now = mirlib.Network.from_pairs(rows), mirlib.read(rows)
    assert now.links.shape != then.links.shape
    mirlib.export_folds(mirlib.split(then, protocol, **options), tmp_path / "f.csv")
    scores = score_elsewhere(tmp_path / "f.csv", keep_train="new" in protocol)
    stored = mirlib.evaluate_scores(mirlib.split(now, protocol, **options), scores)
    expected = mirlib.evaluate(then, mirlib.Popularity(), protocol, **options)
    np.testing.assert_allclose(stored.summary(), expected.summary())


@pytest.mark.parametrize("protocol", ["kfold", "new-mirna", "new-disease"])
@pytest.mark.parametrize("cluster", [False, True])
@pytest.mark.parametrize("fault", ["dropped after", "dropped before", "another seed"])
def test_a_respelt_name_turns_off_no_guard(tmp_path, protocol, fault, cluster):
    rows = SMALL.evidence.replace("sim-mir-3", "miR-17-92" if cluster else "hsa-mir-21")
    network = mirlib.Network.from_pairs(rows)
    plan, kept = (
        mirlib.split(mirlib.read(rows), protocol, folds=3),
        network.diseases[1:],
    )
    if fault == "dropped before":
        network = network.select(network.mirnas, kept)
    seed = int(fault == "another seed")
    scores = exported_scores(tmp_path, network, protocol, folds=3, seed=seed)
    if fault == "dropped after":
        scores = scores[scores["disease"].isin(kept)]
    with pytest.raises(ValueError, match="missing a finite|does not ask for|lacks"):
        mirlib.evaluate_scores(plan, scores.replace("hsa-mir-21", "miR-21"))


def test_the_answers_themselves_are_unchecked_and_not_cleared(tmp_path):
    scores = exported_scores(tmp_path, SMALL)
    scores["score"] = SMALL.known[SMALL.positions(scores)].astype(int)
    result = mirlib.evaluate_scores(mirlib.split(SMALL), scores)
    assert result.auroc == 1
    assert mirlib.compare(result)["leaks"].tolist() == ["unchecked"]
    assert "`shuffle`" in repr(result) and "unchecked" in mirlib.latex(result)
    with pytest.raises(ValueError, match="Folds are needed, not a Network"):
        mirlib.evaluate_scores(NETWORK, scores)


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
