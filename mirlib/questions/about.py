"""What a table of answers needs beside it: its sources, notes and key."""

import logging
from collections.abc import Sequence
from importlib.metadata import version
from urllib.parse import quote_plus

import pandas as pd

from mirlib.network import Network

PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"
MOST_IDS = 150  # a spreadsheet's link holds about 2,000 characters
RELEASES = {
    "merged2023": "the record to 2023 (HMDD v3.2 and Timely-MDA)",
    "timely": "Timely-MDA, to 2023",
    "hmdd3": "HMDD v3.2, to 2018",
    "hmdd2": "HMDD v2.0",
    "hmdd2009": "HMDD of September 2009",
}
KEY = {
    "mirna": "The miRNA. Its arms and copies count as one",
    "disease": "The disease, by its MeSH heading if it has one",
    "read_as": "The miRNA that your name was read as",
    "status": "Whether the pair is known or a candidate, or why there is no answer",
    "known_for": "The disease, or the subtypes, for which the miRNA is known",
    "papers": "How many papers the record names. A link can have none",
    "pmids": "Their PubMed ids",
    "subtype_pmids": "Those of them that are about a subtype, not the disease itself",
    "sources": "The databases or files that report the link",
    "year": "When the link was first reported. Not a paper's year unless so given",
    "year_is": "As given; estimated from a PubMed id, and often a year or so out; or "
    "at the latest, where the source dates only a period",
    "evidence": "The kinds of evidence, after HMDD's categories",
    "causal": "Whether HMDD marks a report as causal",
    "rank": "The candidate's place; 1 is the likeliest",
    "overall_rank": "Its place among all the disease's candidates",
    "out_of": "How many candidates the disease has",
    "score": "Orders the candidates. It is not a probability",
    "chance": "The chance that it is reported within three years of the record's end",
    "note": "What else to know, such as a link to a broader disease",
    "reasons": "What raises the score, with the known links behind it",
    "family": "What the miRNA's family adds to the score",
    "genomic_neighbours": "What miRNAs within 10 kb of it add",
    "related_diseases": "What its links to related diseases add",
    "similar_profiles": "What names with similar links add. This is not expression",
    "similar_mirnas": "What a supplied miRNA similarity adds",
    "studied": "The rest of the score: how much the two are studied",
    "in_patients": "In TCGA's tumours against normal tissue: up or down (over twofold, "
    "FDR under 0.05), unchanged, or not expressed. Empty if not measured",
    "log2_fold_change": "Tumours against normal tissue; 1 is twice as much",
    "cohort": "The TCGA cohort that was measured",
    "other_cohorts": "What the disease's other cohorts show",
    "query": "The name as you typed it",
    "pubmed": "The papers on PubMed, or a search for the pair",
    "overlap": "How many of your miRNAs are known for it; a cluster counts once",
    "expected": "How many would be, among miRNAs that are studied as much",
    "links": "How many miRNAs are known for the disease",
    "p_value": "The chance of so large an overlap",
    "q_value": "The false discovery rate (Benjamini and Hochberg) down to this row",
    "mirnas": "The miRNAs in the overlap",
}


def release(network: Network) -> str:
    """What a network's data is, in words."""
    return " + ".join(RELEASES.get(name, name) for name in network.name.split(" + "))


def pubmed(mirna: str, disease: str, pmids: Sequence[str] = ()) -> str:
    """The address of some papers or, with none, of a search for the pair.

    >>> pubmed("hsa-mir-21", "Gout")
    'https://pubmed.ncbi.nlm.nih.gov/?term=mir-21+AND+%28Gout%29'
    """
    if len(pmids) == 1:
        return f"{PUBMED}{pmids[0]}/"
    term = ",".join(pmids[:MOST_IDS]) or f"{mirna.removeprefix('hsa-')} AND ({disease})"
    return f"{PUBMED}?term={quote_plus(term)}"


def described(
    table: pd.DataFrame,
    network: Network,
    method: str,
    question: str,
    notes: Sequence[str] = (),
    theirs: Sequence = (),
) -> pd.DataFrame:
    """Log an answer's notes, and attach what goes on a workbook's second sheet."""
    for note in notes:
        logging.getLogger("mirlib").warning(note)
    table.attrs["notes"] = list(notes)
    table.attrs["about"] = {
        "Question": question,
        "Data": release(network),
        "Method": method,
        "Software": f"mirlib {version('mirlib')}",
        "Caution": "A candidate is a hypothesis, and new only to this data.",
    } | {f"Note {number}": note for number, note in enumerate(notes, 1)}
    table.attrs["key"] = {c: KEY[c] for c in table if c in KEY and c not in theirs}
    return table
