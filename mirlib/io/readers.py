"""Read a user's links and similarities, and report what was changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from mirlib.io import matrices, numbered, pairs, similarities, words
from mirlib.io.cells import Source, naming_errors, tidy, unpack
from mirlib.io.header import Table, find_table
from mirlib.io.labelling import labelled_network
from mirlib.io.numbered import NameList
from mirlib.io.roles import Key
from mirlib.names import hierarchy
from mirlib.network import SIDES, Network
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
    mirna_similarity, disease_similarity
        A square table with names along both edges, in any order; or a bare
        one, in the order of the numbers or of the names.
    columns
        The miRNA and disease columns, by header or by number from 1.
    roles
        The role of any column: "mirna", "disease", "link", "species", "pmid",
        "year", "category", "causal" or "ignore".
    layout
        "pairs" or "matrix".
    mirna_names, disease_names
        A list, or a file with a name on each line, for links that have numbers.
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
    categories = [category] if isinstance(category, str) else list(category or [])
    report, asked = Report(), [*(columns or []), *(roles or {})]
    with naming_errors(links) as name:
        table = _table(tidy(unpack(links, sheet, "`sheet` (--sheet)")), asked, report)
        is_matrix = not (layout or asked) and matrices.is_link_matrix(table)
        if is_matrix or layout == "matrix":
            rows, typed = matrices.matrix_rows(table, lists)
            listed = dict(typed)  # a matrix can have names with no links
        else:
            rows, listed = pairs.pair_rows(table, columns, roles or {}, report), {}
            whole = (rows["mirna"] != "") & (rows["disease"] != "")
            typed = {side: rows[side][whole].unique().tolist() for side in SIDES}
        # A gene called MEN1 in a drug-target table is not the disease MEN1.
        held = words.share(lists.get("disease", typed["disease"]), words.is_disease)
        has_diseases = rows.attrs.get("diseases") or held >= 0.2
        rows = pairs.links_among(rows, report, categories, causal)
        for side, names in numbered.naming(typed, lists, count_from).items():
            rows[side], listed[side] = rows[side].map(names), lists[side].tolist()
        network = labelled_network(rows, listed, has_diseases, report)

    for side, source in zip(SIDES, (mirna_similarity, disease_similarity), strict=True):
        if source is not None:
            with naming_errors(source):
                matrix = similarities.square_matrix(source, zero_diagonal)
                order = list(lists.get(side, []))
                if not order and matrices.is_bare(matrix.index):
                    order = numbered.in_order(side, len(matrix), typed, count_from)
                network = similarities.attached(network, side, matrix, order)
    if has_diseases:
        report.unplaced = [d for d in network.diseases if not hierarchy.ancestors(d)]
    return replace(network, name=name, report=report)


def _table(grid: pd.DataFrame, asked: list[Key], report: Report) -> Table:
    """The header and rows. Every other line is reported as skipped."""
    table = find_table(grid, [key for key in asked if isinstance(key, str)])
    comments = table.body.iloc[:, 0].str.match(r"#(?!\d|N/A)", na=False)
    # Files that were joined repeat their header.
    repeats = (table.body.to_numpy() == table.header.to_numpy()).all(axis=1)
    body = table.body[~comments & ~repeats]
    if body.empty:
        raise ValueError("it has a header but no links.")
    report.note(grid.index.drop(body.index), "skipped", "title, header or comment")
    report.rows_read = len(body)
    return table._replace(body=body)
