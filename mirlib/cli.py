"""The command line's options and errors; commands.py does the work."""

import argparse
import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from mirlib.methods import NAMES

ASKED = (
    "columns",
    "roles",
    "layout",
    "sheet",
    "count_from",
    "zero_diagonal",
    r"\w+_names",
)
EXAMPLES = {
    "fetch": ["mirlib fetch", "MIRLIB_DATA=~/hmdd mirlib fetch"],
    "predict": [
        'mirlib predict --disease "breast cancer" --top 20',
        "mirlib predict --data links.csv --mirna miR-21 miR-155 -o best.xlsx",
    ],
    "evaluate": [
        "mirlib evaluate --data hmdd2 --method blend gstrw popularity",
        "mirlib evaluate --data links.csv --export-folds folds.csv",
        "mirlib evaluate --data links.csv --scores my_scores.csv",
    ],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _help(description: str, examples: list[str]) -> dict:
    return {
        "description": description,
        "epilog": "examples:\n  " + "\n  ".join(examples),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _role(text: str) -> tuple[str | int, str]:
    column, _, role = text.rpartition("=")
    if not column:
        raise argparse.ArgumentTypeError(f"write COLUMN=ROLE, not {text!r}")
    return _column(column), role


def _add_data_options(command: argparse.ArgumentParser, default: str | None) -> None:
    add = command.add_argument_group("data").add_argument
    add(
        "--data",
        required=default is None,
        default=default,
        metavar="NAME_OR_FILE",
        help="merged2023, timely, hmdd3, hmdd2, hmdd2009, gold, simulated, example, "
        "or a text, xlsx, npy or mat file of links"
        + f" (default: {default})"
        * bool(default),
    )
    add(
        "--published",
        action="store_true",
        help="use the papers' fixed matrices, which leak",
    )
    add("--mirna-similarity", metavar="FILE", help="a square table")
    add("--disease-similarity", metavar="FILE", help="a square table")
    add(
        "--columns",
        nargs=2,
        metavar=("MIRNA", "DISEASE"),
        type=_column,
        help="the file's two columns, by header or by number from 1",
    )
    add(
        "--role",
        "--roles",
        dest="roles",
        nargs="+",
        action="extend",
        type=_role,
        metavar="COLUMN=ROLE",
        help="mirna, disease, link, species, pmid, year, category, causal or ignore",
    )
    add("--layout", choices=["pairs", "matrix"], help="for when it cannot be told")
    add("--mirna-names", metavar="FILE", help="names for the links' numbers, in order")
    add("--disease-names", metavar="FILE", help="likewise")
    add("--count-from", type=int, choices=[0, 1], help="the first name's number")
    add(
        "--zero-diagonal",
        choices=["similarity", "distance"],
        help="what a similarity file with a diagonal of 0 holds",
    )
    add("--sheet", help="the workbook's sheet, or the mat file's variable")
    add("--category", nargs="+", help="keep these HMDD evidence categories")
    add("--causal", action="store_true", help="keep HMDD's causal rows")
    add("--report", metavar="FILE", help="save what was merged, renamed and left out")
    command.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a .csv or .xlsx file; otherwise a table on a terminal, CSV in a pipe",
    )


def parser() -> argparse.ArgumentParser:
    """Every command and option."""
    first = [examples[0] for examples in EXAMPLES.values()]
    top = _Parser(
        "mirlib",
        **_help("Predict miRNA-disease links, and test the methods that do.", first),
    )
    commands = top.add_subparsers(dest="command", required=True)
    _, predict, evaluate = (
        commands.add_parser(name, help=text, **_help(text, EXAMPLES[name]))
        for name, text in [
            ("fetch", "Download the public data sets (14 MB)."),
            ("predict", "Rank the links that are not yet known."),
            ("evaluate", "Hide known links and see how well methods find them."),
        ]
    )
    method: dict = {
        "type": str.lower,
        "choices": [name.lower() for name in NAMES],
        "metavar": "METHOD",
    }
    listed = ", ".join(method["choices"])

    add = predict.add_argument
    add(
        "--disease",
        nargs="+",
        action="extend",
        help="names, synonyms, abbreviations or MeSH ids; quote each",
    )
    add(
        "--mirna",
        nargs="+",
        action="extend",
        help="miRNA names; with neither option, the best pairs overall",
    )
    add("--top", type=int, default=20, help="rows per name (default: 20)")
    add("--method", default="blend", help=f"{listed} (default: blend)", **method)
    add(
        "--ranking",
        choices=["overall", "specific"],
        default="overall",
        help="specific leaves out how much a name has been studied",
    )

    add = evaluate.add_argument
    add(
        "--method",
        nargs="+",
        action="extend",
        help=f"{listed} (default: blend popularity)",
        **method,
    )
    add(
        "--protocol",
        default="kfold",
        help="kfold (default), loocv, new-disease, new-mirna or time",
    )
    add("--folds", type=int, help="number of folds (default for kfold: 5)")
    add("--seed", type=int, help="seeds the folds (default: 0)")
    add("--repeats", type=int, help="draw kfold's folds this many times")
    add("--cut", type=int, help="last year or PubMed id that time trains on")
    add("--workers", type=int, help="processes; -1 for one per core")
    add("--export-folds", metavar="FILE", help="write the folds and stop")
    add("--scores", metavar="FILE", help="evaluate scores made on those folds")

    _add_data_options(predict, default="merged2023")
    _add_data_options(evaluate, default=None)
    return top


def _complain(message: object) -> None:
    # The library's messages name its options as `sheet`; here that is --sheet.
    text = re.sub(
        rf"`({'|'.join(ASKED)})`", lambda m: f"--{m[1].replace('_', '-')}", str(message)
    )
    print("mirlib:", *text.split(), file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    options = parser().parse_args(arguments)
    try:
        from mirlib import commands  # only now, so that --help is instant

        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: _complain(message)
            getattr(commands, options.command)(options)
    except KeyboardInterrupt:
        _complain("interrupted")
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError, MemoryError) as error:
        _complain(str(error) or "out of memory")
        return 1
    return 0
