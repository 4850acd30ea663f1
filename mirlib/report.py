"""What reading a file changed, line by line."""

from collections.abc import Sequence

import pandas as pd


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
