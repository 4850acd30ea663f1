"""What reading a file changed, line by line."""

from collections.abc import Callable, Sequence

import pandas as pd

from mirlib.names import diseases, mirnas


class Report:
    """What `mirlib.read` merged, renamed and left out.

    `changes` has one row per change: `line`, `action` and `detail`. A name is
    listed at the first line where it is spelt that way.
    """

    def __init__(self) -> None:
        self.rows_read = 0
        self._tables: list[pd.DataFrame] = []

    def note(self, lines: pd.Index, action: str, details: str | Sequence[str]) -> None:
        """Record one action on some lines."""
        self._tables.append(
            pd.DataFrame({"line": lines, "action": action, "detail": details})
        )

    def leave_out(self, lines: pd.Index, reason: str) -> None:
        """Record lines that gave no link."""
        self.note(lines, "left out", reason)

    def note_names(
        self,
        side: str,
        typed: pd.Series,
        labels: dict[str, str],
        recognise: Callable[[str], object],
    ) -> None:
        """Record the spellings that were changed, and those not recognised."""
        changed = typed[typed != typed.map(labels)]
        details = [
            f"{name} → {labels[name]}" + " (arm dropped)" * mirnas.names_an_arm(name)
            for name in changed
        ]
        self.note(changed.index, "renamed", details)
        foreign = typed[typed.map(recognise).isna()]
        details = [_why_kept(side, name) for name in foreign]
        self.note(foreign.index, "kept as typed", details)

    def note_repeats(self, pairs: pd.DataFrame) -> None:
        """Record the rows that repeat an earlier row's link."""
        lines = pairs.assign(line=pairs.index).groupby(["mirna", "disease"])["line"]
        first = lines.transform("first")[pairs.duplicated().to_numpy()]
        self.note(
            first.index, "merged", [f"same link as line {line}" for line in first]
        )

    @property
    def changes(self) -> pd.DataFrame:
        """Every change, in the order of the lines."""
        table = pd.concat(self._tables).astype({"action": str, "detail": str})
        return table.sort_values("line", kind="stable", ignore_index=True)

    def count(self, action: str) -> int:
        """How many changes of one kind there are."""
        return sum(int((table["action"] == action).sum()) for table in self._tables)

    def __repr__(self) -> str:
        overruled = self.count("mapping overruled")
        return (
            f"{self.rows_read:,} rows read: {self.count('merged'):,} merged, "
            f"{self.count('left out'):,} left out; {self.count('renamed'):,} "
            f"names changed, {self.count('kept as typed'):,} kept as typed"
        ) + f"; {overruled:,} mappings overruled" * bool(overruled)


def _why_kept(side: str, name: str) -> str:
    if side == "mirna":
        return f"{name} is not a human miRNA name"
    if len(choices := diseases.meanings(name)) > 1:
        return f"{name} could mean {'; '.join(choices)}"
    return f"{name} is not in MeSH"
