"""Audit the similarities that 18 public repositories ship (`make results`).

survey.tsv lists their HMDD v2.0 files, each at one commit. Its `expected` column
is model-labelled, from kernels recomputed outside the library.
"""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import mirlib
from mirlib.datasets.downloads import data_file
from mirlib.network import SIMILARITIES

HERE = Path(__file__).parent
FILES = pd.read_csv(HERE / "survey.tsv", sep="\t")
# What `read` asks about a file, and the answer.
OPTIONS: dict[str, dict] = {
    "survey/AGAEMD/disease_semantic_similarity.txt": {"zero_diagonal": "similarity"},
}


def kind(verdict: str) -> str:
    """A verdict in the words of the `expected` column."""
    if "MISIM of 2010" in verdict:
        return "the 2010 MISIM"
    return "no sign" if verdict == "not detected" else "from the links"


def audited(repository: str) -> Iterator[dict]:
    """A row for each matrix, read as a referee would: beside the links and names."""
    own = FILES[FILES["repository"] == repository]
    is_matrix = own["role"].isin(SIMILARITIES)
    shared = own[~is_matrix].set_index("role")["file"]
    for matrix in own[is_matrix].itertuples():
        files = {**shared, matrix.role: matrix.file}
        arguments = {role: data_file(file) for role, file in files.items()}
        for file in files.values():
            arguments |= OPTIONS.get(file, {})
        found = mirlib.audit(mirlib.read(**arguments)).loc[matrix.role]
        yield {
            "repository": repository,
            "path": matrix.path,
            "similarity": matrix.role,
            "kind": kind(found["verdict"]),
            **found.drop(["leaks", "verdict"]),
        }


def table(repositories: list[str]) -> pd.DataFrame:
    """The audit of these repositories."""
    return pd.DataFrame(row for name in repositories for row in audited(name)).round(4)


if __name__ == "__main__":
    mirlib.write(table(list(FILES["repository"].unique())), HERE / "survey_results.csv")
    print("wrote survey_results.csv")
