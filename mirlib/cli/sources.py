"""The network that the options name, and the guard on the files that they name."""

import os
import sys
from argparse import Namespace
from pathlib import Path

import pandas as pd

import mirlib
from mirlib.cli.output import tell
from mirlib.datasets.builtin import DATASETS
from mirlib.datasets.downloads import data_folder, registry
from mirlib.io.similarities import with_similarity
from mirlib.io.writers import TABLES, check_destination, same_file, write
from mirlib.network import SIMILARITIES, Network

NAME_LISTS = ("mirna_names", "disease_names")
OF_SIMILARITIES = (*SIMILARITIES, *NAME_LISTS, "zero_diagonal")
OF_LINKS = ("columns", "roles", "layout", "count_from", "sheet", "category", "causal")
INPUTS = ("table", "background", "scores", *SIMILARITIES, *NAME_LISTS)
OUTPUTS = ("output", "report", "export_folds")
FORMATS = {("evaluate", "output"): (*TABLES, ".tex"), ("explore", "output"): (".html",)}


def given(options: Namespace, *names: str) -> dict:
    """Those of some options that the user gave."""
    values = {name: getattr(options, name, None) for name in names}
    return {n: v for n, v in values.items() if v is not None and v is not False}


def check_outputs(options: Namespace) -> None:
    """Refuse, before any work, an output that cannot be written or is an input."""
    taken = [*(options.data or []), *given(options, *INPUTS).values()]
    taken += [data_folder() / name for name in registry()]
    for name, path in given(options, *OUTPUTS).items():
        target = check_destination(path, FORMATS.get((options.command, name), TABLES))
        piped = "-" in taken and _is_standard_input(target)
        if piped or any(same_file(target, other) for other in taken):
            raise ValueError(f"{path} is already in use here: write to another file.")
        taken.append(path)


def _is_standard_input(path: Path) -> bool:
    return path.exists() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))


def network_of(options: Namespace) -> Network:
    """Load or read each --data, and merge them."""
    check_outputs(options)
    sources = options.data or ["merged2023"]
    files = [source for source in sources if source not in DATASETS]
    if options.published and files:
        raise ValueError("--published applies to the built-in data sets.")
    only_for_files = [*OF_LINKS, "report"]
    if not given(options, *SIMILARITIES):
        only_for_files += OF_SIMILARITIES
    if not files and (extra := given(options, *only_for_files)):
        flag = next(iter(extra)).replace("_", "-")
        raise ValueError(f"--{flag} applies to files, not to {sources[0]}.")

    read = {file: _read(file, options) for file in files}
    if options.report:
        changes = [
            n.report.changes.assign(file=n.name) for n in read.values() if n.report
        ]
        write(pd.concat(changes, ignore_index=True), options.report)
    networks = [
        read.get(source) or mirlib.load(source, published=options.published)
        for source in sources
    ]
    network = networks[0] if len(networks) == 1 else mirlib.merge(*networks)
    return network if files else _with_similarities(network, options)


def _read(file: str, options: Namespace) -> Network:
    if not Path(file).expanduser().exists():
        raise ValueError(f"{file} is neither a file nor one of {', '.join(DATASETS)}.")
    options.roles = options.roles and dict(options.roles)
    network = mirlib.read(file, **given(options, *OF_LINKS, *OF_SIMILARITIES))
    tell(f"{network} {network.report}")
    return network


def _with_similarities(network: Network, options: Namespace) -> Network:
    for side, file, names in [
        ("mirna", options.mirna_similarity, options.mirna_names),
        ("disease", options.disease_similarity, options.disease_names),
    ]:
        if file:
            network = with_similarity(
                network, side, file, names=names, zero_diagonal=options.zero_diagonal
            )
    return network
