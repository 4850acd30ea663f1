"""Read a user's links and similarities, and report what was changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from mirlib.io import matrices, numbered, pairs, similarities, words
from mirlib.io.cells import Source, naming_errors, read_cells, source_name
from mirlib.io.labelling import Labels, labelled_pairs
from mirlib.io.numbered import NameList
from mirlib.io.roles import SIDES, Key
from mirlib.names import hierarchy
from mirlib.network import Network
from mirlib.report import Report


def read(
    links: Source,
    *,
    mirna_similarity: Source | None = None,
    disease_similarity: Source | None = None,
    columns: Sequence[Key] | None = None,
    roles: Mapping[Key, str] | None = None,
    layout: str | None = None,
    mirna_names: NameList | None = None,
    disease_names: NameList | None = None,
    count_from: int | None = None,
    zero_diagonal: str | None = None,
    sheet: str | None = None,
    category: str | Iterable[str] | None = None,
    causal: bool = False,
) -> Network:
    """Read a list of pairs or a 0/1 matrix into a network.

    miRNAs get their present miRBase name and diseases their MeSH heading, or
    a subtype's own name; other names stay as typed. The network's `report`
    gives each column's role and, by line, what was merged, renamed and left out.
    Whatever could change which links exist is either understood, or stops the
    read with a question that one of the options answers.

    Parameters
    ----------
    links
        A text, xlsx, npy or mat file, gzipped or not; a DataFrame; or an array.
        HMDD's downloads are read as they are.
    mirna_similarity
        A square table with names along both edges, in any order; or a bare
        one, in the order of the numbers or of `mirna_names`.
    disease_similarity
        Likewise.
    columns
        The miRNA and disease columns, by header or by number from 1.
    roles
        The role of any column: "mirna", "disease", "link", "species", "pmid",
        "year", "category", "causal" or "ignore".
    layout
        "pairs" or "matrix".
    mirna_names
        A list, or a file with a name on each line, for links that have numbers.
    disease_names
        Likewise.
    count_from
        The number of the first name, 0 or 1.
    zero_diagonal
        What a similarity file with 0 on its diagonal holds: a "similarity",
        taken as it is, or a "distance", turned into 1 - d / max(d).
    sheet
        The workbook's sheet, or the mat file's variable, with the links.
    category
        Keep the rows whose HMDD evidence category starts with one of these.
    causal
        Keep the rows that HMDD marks as causal.

    Examples
    --------
    >>> import mirlib, pandas as pd
    >>> pairs = {"miRNA": ["miR-21-5p", "MIR21"], "disease": "gastric cancer"}
    >>> mirlib.read(pd.DataFrame(pairs)).links
    disease     Stomach Neoplasms
    mirna
    hsa-mir-21                  1
    """
    if layout not in (None, "pairs", "matrix"):
        raise ValueError(f"layout must be 'pairs' or 'matrix', not {layout!r}.")
    given = zip(SIDES, (mirna_names, disease_names), strict=True)
    lists = {side: numbered.read_names(s) for side, s in given if s is not None}
    report = Report()
    with naming_errors(links):
        grid = read_cells(links, sheet)
        stated = layout or columns or roles
        if layout == "matrix" or (not stated and matrices.is_link_matrix(grid)):
            sizes = [len(lists[side]) if side in lists else None for side in SIDES]
            rows, edges = matrices.matrix_rows(grid, sizes)
            report.rows_read = len(rows)
            typed = dict(zip(SIDES, edges, strict=True))
            listed = dict(typed)  # a matrix can have names with no links
        else:
            rows = pairs.pair_rows(grid, columns, roles or {}, report)
            typed = {side: rows[side].dropna().unique().tolist() for side in SIDES}
            listed = {}
        for side, names in numbered.naming(typed, lists, count_from).items():
            if side in listed and len(listed[side]) != len(lists[side]):
                raise ValueError(
                    f"it has {len(listed[side])} {side}s for {len(lists[side])} names."
                )
            rows[side], listed[side] = rows[side].map(names), lists[side].tolist()

        # A gene called MEN1 in a drug-target table is not the disease MEN1.
        columns_named = listed.get("disease", typed["disease"])[:200]
        labels = Labels(
            rows.attrs.get("diseases")
            or words.share(columns_named, words.is_disease) >= 0.2
        )
        rows = pairs.links_among(rows, report, category, causal)
        network = Network.from_pairs(
            labelled_pairs(rows, labels, report), name=source_name(links)
        )
        axes = [
            sorted(
                {label for name in listed[side] for label in labels.every(side, name)}
            )
            if side in listed
            else axis
            for side, axis in zip(SIDES, network.links.axes, strict=True)
        ]
        network = network.select(*axes) if listed else network

    for side, source in zip(SIDES, (mirna_similarity, disease_similarity), strict=True):
        if source is not None:
            with naming_errors(source):
                matrix = similarities.square_matrix(source, zero_diagonal)
                matrix = _in_order(matrix, side, typed, lists, count_from)
                matrix = similarities.relabelled(matrix, partial(labels.every, side))
                network = replace(network, **{f"{side}_similarity": matrix})
    if labels.has_diseases:
        report.unplaced = [d for d in network.diseases if not hierarchy.ancestors(d)]
    return replace(network, report=report)


def _in_order(
    matrix: pd.DataFrame, side: str, typed: dict, lists: dict, count_from: int | None
) -> pd.DataFrame:
    """A bare matrix takes its names from the list, or from the links' numbers."""
    if matrix.index.tolist() != matrices.counted(len(matrix)):
        return matrix
    if side not in lists and not numbered.as_numbers(typed[side]):
        raise ValueError(f"it has no names: give them in order with `{side}_names`.")
    if side in lists:
        names = lists[side].tolist()
        if len(names) != len(matrix):
            raise ValueError(f"it has {len(matrix)} rows for {len(names)} names.")
    else:
        places = pd.Series(matrices.counted(len(matrix)))
        found = numbered.naming(typed, {side: places}, count_from)[side]
        texts = {place: text for text, place in found.items()}
        names = [texts.get(place, f"unused {place}") for place in places]
    return matrix.set_axis(names).set_axis(names, axis="columns")
