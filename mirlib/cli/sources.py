"""The network that the options name, and the guard on the files that they name."""

from argparse import Namespace
from pathlib import Path

import pandas as pd

import mirlib
from mirlib.cli.output import tell
from mirlib.datasets.builtin import DATASETS
from mirlib.datasets.downloads import data_folder, registry
from mirlib.io.writers import (
    TABLES,
    check_destination,
    same_file,
    write,
)
from mirlib.network import Network

FILE_OPTIONS = (
    "mirna_similarity",
    "disease_similarity",
    "columns",
    "roles",
    "layout",
    "mirna_names",
    "disease_names",
    "count_from",
    "zero_diagonal",
    "sheet",
    "category",
    "causal",
)
INPUTS: tuple[str, ...] = (
    "table",
    "background",
    "mirna_similarity",
    "disease_similarity",
    "scores",
)
INPUTS += ("mirna_names", "disease_names")
OUTPUTS = ("output", "report", "export_folds")
FORMATS = {("evaluate", "output"): (*TABLES, ".tex"), ("explore", "output"): (".html",)}


def given(options: Namespace, *names: str) -> dict:
    values = {name: getattr(options, name, None) for name in names}
    return {n: v for n, v in values.items() if v is not None and v is not False}


def network_of(options: Namespace) -> Network:
    taken = [
        *(options.data or []),
        *given(options, *INPUTS).values(),
        *map(data_folder().joinpath, registry()),
    ]
    for name, path in given(options, *OUTPUTS).items():
        formats = FORMATS.get((options.command, name), TABLES)
        if any(same_file(check_destination(path, formats), other) for other in taken):
            raise ValueError(f"{path} is already in use here: write to another file.")
        taken.append(path)

    sources = options.data or ["merged2023"]
    files = [source for source in sources if source not in DATASETS]
    if (extra := given(options, *FILE_OPTIONS, "report")) and not files:
        flag = next(iter(extra)).replace("_", "-")
        raise ValueError(f"--{flag} applies to files, not to {sources[0]}.")
    if options.published and files:
        raise ValueError("--published applies to the built-in data sets.")
    options.roles = options.roles and dict(options.roles)
    networks = [_source(source, options) for source in sources]
    if options.report:
        read = (
            n for n, source in zip(networks, sources, strict=True) if source in files
        )
        changes = [n.report.changes.assign(file=n.name) for n in read if n.report]
        write(pd.concat(changes, ignore_index=True), options.report)
    return networks[0] if len(networks) == 1 else mirlib.merge(*networks)


def _source(source: str, options: Namespace) -> Network:
    if source in DATASETS:
        return mirlib.load(source, published=options.published)
    if not Path(source).expanduser().exists():
        raise ValueError(
            f"{source} is neither a file nor one of {', '.join(DATASETS)}."
        )
    network = mirlib.read(source, **given(options, *FILE_OPTIONS))
    tell(f"{network} {network.report}")
    return network
