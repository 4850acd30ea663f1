"""Cut miRBase 22 down to its human hairpins and accessions."""

from collections import defaultdict
from pathlib import Path

import pandas as pd


def tables(sources: Path) -> dict[str, pd.DataFrame]:
    """The miRNA tables, by file name."""
    return {"mirbase": human_hairpins(sources), "accessions": accessions(sources)}


def accessions(folder: Path) -> pd.DataFrame:
    """The name of each hairpin's and mature miRNA's accession."""
    rows = [
        line[1:].split()[:2]
        for path in sorted(folder.rglob("hsa_*_miRBase_v22.fa"))
        for line in path.read_text().splitlines()
        if line.startswith(">")
    ]
    return pd.DataFrame(rows, columns=["name", "accession"]).sort_values("accession")


def human_hairpins(folder: Path) -> pd.DataFrame:
    """One row per hairpin: its position and its mature sequences."""
    fasta = next(folder.rglob("hsa_matures_miRBase_v22.fa")).read_text()
    sequences = {
        record.split()[0]: record.split()[-1].replace("T", "U")
        for record in fasta.split(">")[1:]
    }
    gff = next(folder.rglob("hsa_miRBase_v22.gff3")).read_text()
    hairpins, matures = {}, defaultdict(set)
    for line in gff.splitlines():
        if line.startswith("#"):
            continue
        chromosome, _, kind, start, end, _, strand, _, tail = line.split("\t")
        fields = dict(field.split("=") for field in tail.split(";"))
        if kind == "miRNA_primary_transcript":
            place = [chromosome, start, end, strand]
            own = matures[fields["Alias"]]
            hairpins[fields["ID"]] = [fields["Name"], *place, own]
        else:
            matures[fields["Derives_from"]].add(sequences[fields["Name"]])
    columns = ["name", "chromosome", "start", "end", "strand", "matures"]
    table = pd.DataFrame(hairpins.values(), columns=columns)
    return table.assign(matures=table["matures"].map(sorted).str.join("|"))
