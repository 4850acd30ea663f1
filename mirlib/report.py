"""What reading a file changed, line by line."""

from collections.abc import Sequence

import pandas as pd


class Report:
    """What `mirlib.read` merged, renamed and left out.

    `changes` has one row per change: `line`, `action` and `detail`. A name is
    listed at the first line where it is spelt that way. `roles` gives each column's
    role, and `unplaced` the diseases that have no place in MeSH's tree.
    """

    def __init__(self) -> None:
        self.rows_read = 0
        self.roles: dict[str, str] = {}
        self.unplaced: list[str] = []
        self._tables: list[pd.DataFrame] = []

    def note(self, lines: pd.Index, action: str, details: str | Sequence[str]) -> None:
        """Record one action on some lines."""
        self._tables.append(
            pd.DataFrame({"line": lines, "action": action, "detail": details})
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
        lines = [
            f"{self.rows_read:,} rows read: {self.count('merged'):,} merged, "
            f"{self.count('left out'):,} left out; {self.count('renamed'):,} "
            f"names changed, {self.count('kept as typed'):,} kept as typed"
            + (f"; {overruled:,} mappings overruled" if overruled else "")
        ]
        used = [f"{c} as {role}" for c, role in self.roles.items() if role != "ignore"]
        ignored = [column for column, role in self.roles.items() if role == "ignore"]
        lines.append(f"Read {', '.join(used) or 'as a matrix'}")
        if ignored:
            lines.append(f"Ignored {', '.join(ignored)}")
        if self.unplaced:
            lines.append(
                f"Diseases with no place in MeSH: {len(self.unplaced):,}, "
                f"such as {self.unplaced[0]!r}"
            )
        return "\n".join(lines)
