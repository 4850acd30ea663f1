"""Every command and option. Nothing heavy is imported, so --help is instant."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from typing import NoReturn

from mirlib.methods import NAMES

# What each command does, and examples of it.
COMMANDS = {
    "fetch": ["Download the public data sets (12 MB).", "mirlib fetch"],
    "predict": [
        "Rank the links that are not yet known.",
        'mirlib predict --disease "breast cancer" --top 20',
        "mirlib predict --data links.csv --mirna miR-21 miR-155 -o best.xlsx",
    ],
    "known": [
        "List the known links of a disease, a miRNA, a pair or the whole record.",
        "mirlib known --disease asthma --mirna miR-21",
        "mirlib known -o record.csv",
    ],
    "annotate": [
        "Say which of your miRNAs are known for a disease, and rank the rest.",
        "mirlib annotate deseq2.csv --disease asthma -o annotated.xlsx",
        "mirlib annotate --disease asthma --mirna miR-21 miR-155",
    ],
    "enrich": [
        "Find the diseases that a list of miRNAs points to.",
        "mirlib enrich deseq2.csv",
        "mirlib enrich hits.txt --background measured.txt",
    ],
    "explore": [
        "Write a page that answers these questions in a browser.",
        "mirlib explore -o page.html",
        "mirlib explore --data merged2023 --data ours.csv -o page.html",
    ],
    "evaluate": [
        "Hide known links and see how well methods find them.",
        "mirlib evaluate --data hmdd2 --method blend gstrw popularity",
        "mirlib evaluate --data links.csv --export-folds folds.csv",
        "mirlib evaluate --data links.csv --scores my_scores.csv",
    ],
    "audit": [
        "Say whether a similarity was computed from the links.",
        "mirlib audit --data hmdd2 --mirna-similarity theirs.csv",
    ],
    "shuffle": [
        "Write links with the same names and counts, and nothing left to find.",
        "mirlib shuffle --data hmdd2 -o shuffled.csv",
    ],
}
METHODS = [name.lower() for name in NAMES]
METHOD: dict = {"type": str.lower, "choices": METHODS, "metavar": "METHOD"}
SEVERAL: dict = {"nargs": "+", "action": "extend"}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _help(description: str, examples: list[str]) -> dict:
    return {
        "description": description,
        "epilog": "examples:\n  " + "\n  ".join(examples),
        "formatter_class": RawDescriptionHelpFormatter,
    }


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _role(text: str) -> tuple[str | int, str]:
    column, _, role = text.rpartition("=")
    if not column:
        raise ArgumentTypeError(f"write COLUMN=ROLE, not {text!r}")
    return _column(column), role


def _add_data_options(command: ArgumentParser, required: bool) -> None:
    add = command.add_argument_group("data").add_argument
    default = "" if required else " (default: merged2023)"
    add(
        "--data",
        required=required,
        action="append",
        metavar="NAME_OR_FILE",
        help="merged2023, timely, hmdd3, hmdd2, hmdd2009, gold, simulated, example, "
        f"or a text, xlsx, npy or mat file of links; repeat it to merge{default}",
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
        **SEVERAL,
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


def _add_question_options(commands: dict[str, ArgumentParser]) -> None:
    predict, known = commands["predict"], commands["known"]
    annotate, enrich = commands["annotate"], commands["enrich"]
    for command in (predict, known):
        spellings = "names, synonyms, abbreviations or ids; quote each"
        command.add_argument("--disease", metavar="NAME", help=spellings, **SEVERAL)
    annotate.add_argument("--disease", required=True, help="one name; quote it")
    for command in (predict, known, annotate, enrich):
        command.add_argument("--mirna", metavar="NAME", help="miRNA names", **SEVERAL)
    for command in (predict, annotate):
        choices = f"{', '.join(METHODS)} (default: blend)"
        command.add_argument("--method", default="blend", help=choices, **METHOD)
    for command in (annotate, enrich):
        add = command.add_argument
        add("table", nargs="?", help="a table or list of miRNAs; - for standard input")
        add("--column", help="the header of the table's miRNAs, if it cannot be told")
        add("--table-sheet", metavar="SHEET", help="the sheet with the table")
        add("--as-human", action="store_true", help="read mouse and rat names as human")

    add = predict.add_argument
    add("--top", type=int, default=20, help="rows per name (default: 20)")
    add(
        "--ranking",
        choices=["overall", "specific", "measured"],
        default="overall",
        help="specific leaves out how much a name has been studied; "
        "measured goes by the change in patients' tumours",
    )
    known.add_argument("--subtypes", action="store_true", help="add their links too")
    add = enrich.add_argument
    add("--background", metavar="FILE", help="all that were measured")
    add("--p-column", help="the header of the adjusted p-values, if it cannot be told")
    add("--level", type=float, help="rows up to this are the hits (default: 0.05)")


def _add_testing_options(commands: dict[str, ArgumentParser]) -> None:
    add = commands["evaluate"].add_argument
    choices = f"{', '.join(METHODS)} (default: blend popularity)"
    add("--method", help=choices, **METHOD, **SEVERAL)
    add("--protocol", help="kfold (default), loocv, new-disease, new-mirna or time")
    add("--folds", type=int, help="number of folds (default for kfold: 5)")
    add("--seed", type=int, help="seeds the folds (default: 0)")
    add("--repeats", type=int, help="draw kfold's folds this many times")
    add("--cut", type=int, help="last year or PubMed id that time trains on")
    add("--workers", type=int, help="processes; -1 for one per core")
    add("--export-folds", metavar="FILE", help="write the folds and stop")
    add("--scores", metavar="FILE", help="evaluate scores made on those folds")
    add("--shuffled", type=int, metavar="SEED", help="use `shuffle`'s links instead")
    add = commands["audit"].add_argument
    add("--method", help="measures what a similarity buys", **METHOD)
    add = commands["shuffle"].add_argument
    add("--seed", type=int, default=0, help="seeds the shuffle (default: 0)")


def parser() -> ArgumentParser:
    """Every command and option."""
    purpose = "Predict miRNA-disease links, and test the methods that do."
    top = _Parser("mirlib", **_help(purpose, [own[1] for own in COMMANDS.values()]))
    subparsers = top.add_subparsers(dest="command", required=True)
    commands: dict[str, ArgumentParser] = {
        name: subparsers.add_parser(name, help=text, **_help(text, examples))
        for name, (text, *examples) in COMMANDS.items()
    }
    _add_question_options(commands)
    _add_testing_options(commands)
    for name, command in commands.items():
        add = command.add_argument
        if name == "fetch":
            add("--everything", action="store_true", help="add what only tests read")
            continue
        _add_data_options(command, required=name in ("evaluate", "audit", "shuffle"))
        if name == "explore":
            add("-o", "--output", metavar="FILE.html", required=True)
        else:
            formats = ".csv, .xlsx or .tex" if name == "evaluate" else ".csv or .xlsx"
            where = f"a {formats} file; otherwise a table on a terminal, CSV in a pipe"
            add("-o", "--output", metavar="FILE", help=where)
    return top
