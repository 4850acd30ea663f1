"""Every command and option. Nothing heavy is imported, so --help is instant."""

import argparse
from typing import NoReturn

from mirlib.methods import NAMES

EXAMPLES = {
    "fetch": ["mirlib fetch", "MIRLIB_DATA=~/hmdd mirlib fetch"],
    "predict": [
        'mirlib predict --disease "breast cancer" --top 20',
        "mirlib predict --data links.csv --mirna miR-21 miR-155 -o best.xlsx",
    ],
    "known": [
        "mirlib known --disease asthma",
        "mirlib known --disease asthma --mirna miR-210",
    ],
    "annotate": [
        "mirlib annotate deseq2.csv --disease asthma -o annotated.xlsx",
        "mirlib annotate --disease asthma --mirna miR-21 miR-155",
    ],
    "enrich": ["mirlib enrich hits.txt --background measured.txt"],
    "explore": [
        "mirlib explore -o page.html",
        "mirlib explore --data merged2023 --data ours.csv -o page.html",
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
        action="append",
        metavar="NAME_OR_FILE",
        help="merged2023, timely, hmdd3, hmdd2, hmdd2009, gold, simulated, example, "
        "or a text, xlsx, npy or mat file of links; repeat it to merge"
        + f" (default: {default})"
        * bool(default),
    )
    add(
        "--published",
        nargs="?",
        choices=["gstrw"],
        const=True,
        default=False,
        help="use the papers' fixed matrices, which leak; gstrw adds MimMiner to gold",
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


def parser() -> argparse.ArgumentParser:
    """Every command and option."""
    first = [examples[0] for examples in EXAMPLES.values()]
    top = _Parser(
        "mirlib",
        **_help("Predict miRNA-disease links, and test the methods that do.", first),
    )
    commands = top.add_subparsers(dest="command", required=True)
    fetch, predict, known, annotate, enrich, explore, evaluate = (
        commands.add_parser(name, help=text, **_help(text, EXAMPLES[name]))
        for name, text in [
            ("fetch", "Download the public data sets (12 MB)."),
            ("predict", "Rank the links that are not yet known."),
            ("known", "List the known links of a disease, a miRNA or a pair."),
            (
                "annotate",
                "Say which of your miRNAs are known for a disease, and rank the rest.",
            ),
            ("enrich", "Find the diseases that a list of miRNAs points to."),
            ("explore", "Write a page that answers these questions in a browser."),
            ("evaluate", "Hide known links and see how well methods find them."),
        ]
    )
    fetch.add_argument(
        "--everything", action="store_true", help="add what only the tests read"
    )
    method: dict = {
        "type": str.lower,
        "choices": [name.lower() for name in NAMES],
        "metavar": "METHOD",
    }
    listed = ", ".join(method["choices"])

    names: dict = {"nargs": "+", "action": "extend", "metavar": "NAME"}
    for command in (predict, known):
        command.add_argument(
            "--disease",
            help="names, synonyms, abbreviations or MeSH ids; quote each",
            **names,
        )
    for command in (predict, known, annotate, enrich):
        command.add_argument("--mirna", help="miRNA names", **names)
    for command in (predict, annotate):
        command.add_argument(
            "--method", default="blend", help=f"{listed} (default: blend)", **method
        )

    add = predict.add_argument
    add("--top", type=int, default=20, help="rows per name (default: 20)")
    add(
        "--ranking",
        choices=["overall", "specific"],
        default="overall",
        help="specific leaves out how much a name has been studied",
    )

    known.add_argument("--subtypes", action="store_true", help="add their links too")
    annotate.add_argument("--disease", required=True, help="one name; quote it")
    for command in (annotate, enrich):
        add = command.add_argument
        add("table", nargs="?", help="a table or list of miRNAs; - for a pasted list")
        add("--column", help="the header of the table's miRNAs, if it cannot be told")
        add("--table-sheet", metavar="SHEET", help="the sheet with the table")
    enrich.add_argument("--background", metavar="FILE", help="all that were measured")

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

    for command in (predict, known, annotate, enrich, explore):
        _add_data_options(command, default="merged2023")
    _add_data_options(evaluate, default=None)
    for command in (predict, known, annotate, enrich, evaluate):
        formats = ".csv, .xlsx or .tex" if command is evaluate else ".csv or .xlsx"
        command.add_argument(
            "-o",
            "--output",
            metavar="FILE",
            help=f"a {formats} file; otherwise a table on a terminal, CSV in a pipe",
        )
    explore.add_argument("-o", "--output", metavar="FILE.html", required=True)
    return top
