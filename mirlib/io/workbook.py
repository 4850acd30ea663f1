"""A workbook that can be attached to a report as it is."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

ABOUT = "About mirlib's table"
MAX_CELL = 32_767  # characters
WIDEST = 60


def write_workbook(table: pd.DataFrame, path: Path) -> None:
    """One sheet with the table, and one with its `attrs`, if it is an answer."""
    about, key = table.attrs.get("about"), table.attrs.get("key", {})
    ours = [name for name in key if name in table]
    numbers = table[ours].select_dtypes(float)
    table = table.assign(**numbers.map(lambda value: float(f"{value:.3g}")))
    table = table.rename(columns=_escaped).map(_escaped)
    with pd.ExcelWriter(path, engine="openpyxl") as workbook:
        sheet = _add_sheet(workbook, "Table", table)
        if "pubmed" in ours:
            _link_papers(sheet, list(table))
        if about:
            rows = [*about.items(), ("", ""), *((name, key[name]) for name in ours)]
            _add_sheet(
                workbook,
                ABOUT,
                pd.DataFrame(rows, columns=["Item", "Meaning"]).map(_escaped),
            )


def _add_sheet(workbook: pd.ExcelWriter, name: str, table: pd.DataFrame) -> Any:
    table.to_excel(workbook, sheet_name=name, index=False, freeze_panes=(1, 0))
    sheet = workbook.book[name]
    for column in sheet.iter_cols():
        longest = max(len(str(cell.value)) for cell in column[:200])
        sheet.column_dimensions[column[0].column_letter].width = min(
            longest + 2, WIDEST
        )
        for cell in column:
            if cell.data_type in "fe":  # taken for a formula or error
                cell.data_type = "s"
    return sheet


def _link_papers(sheet: Any, headers: list[str]) -> None:
    for row in sheet.iter_rows(min_row=2):
        if address := row[headers.index("pubmed")].value:
            for cell, header in zip(row, headers, strict=True):
                if cell.value and header in ("pmids", "pubmed"):
                    cell.hyperlink, cell.style = address, "Hyperlink"


def _escaped(cell: object) -> object:
    """Control characters as the format spells them, such as _x0001_."""
    if not isinstance(cell, str):
        return cell
    if len(cell) > MAX_CELL:
        raise ValueError(
            f"A cell of {len(cell):,} characters is too long for xlsx: write CSV."
        )
    return re.sub(
        r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", lambda m: f"_x{ord(m[0]):04X}_", cell
    )
