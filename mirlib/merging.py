"""Join networks, such as the public record and one's own links."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mirlib.evaluation.leak_detection import EARLIER_VERDICT, findings
from mirlib.names import lookup
from mirlib.network import SIMILARITIES, Network, require_network


def merge(*networks: Network) -> Network:
    """One network with the links of all, and the `source` of each in its evidence.

    Names are joined by what they mean, under the label that comes first. A
    source is the network's name, unless its evidence already names one. The
    first supplied similarity is kept; a name that it lacks resembles only itself.
    If it leaks in its own network, it stays marked as leaking.

    Examples
    --------
    >>> import mirlib, pandas as pd
    >>> ours = pd.DataFrame({"mirna": ["miR-21"], "disease": ["gout"]})
    >>> theirs = pd.DataFrame({"mirna": ["MIR21", "miR-7"], "disease": "Gout"})
    >>> mirlib.merge(mirlib.read(ours), mirlib.read(theirs))
    <table + table: 2 miRNAs x 1 diseases, 2 links>
    """
    if not networks:
        raise ValueError("Give the networks to merge.")
    labels: dict[str, dict[str, str]] = {"mirna": {}, "disease": {}}
    tables, families = [], []
    for network in networks:
        require_network(network)
        rows = reports(network)
        for side, axis in zip(labels, network.links.axes, strict=True):
            new = {n: labels[side].setdefault(lookup.key(side, n), n) for n in axis}
            rows[side] = rows[side].map(new)
            if side == "mirna" and network.families is not None:
                families.append(network.families.rename(new))
        tables.append(rows)
    evidence = pd.concat(tables, ignore_index=True)
    types = {"pmid": "Int64", "year": "Int64", "causal": "boolean"}
    evidence = evidence.astype({c: kind for c, kind in types.items() if c in evidence})
    name = " + ".join(network.name for network in networks)
    merged = Network.from_pairs(evidence, name=name)
    merged = merged.select(*(sorted(own.values()) for own in labels.values()))
    kept: dict = {"evidence": evidence}
    if families:
        kept["families"] = pd.concat(families).groupby(level=0).first()
    for side, axis in zip(SIMILARITIES, merged.links.axes, strict=True):
        if owners := [n for n in networks if getattr(n, side) is not None]:
            matrix = getattr(owners[0], side)
            kept[side] = _extended(matrix, side.removesuffix("_similarity"), axis)
            # Among the others' links, a matrix made from its own would not show.
            verdict = findings(owners[0])[side].verdict
            kept[side].attrs = matrix.attrs | {EARLIER_VERDICT: verdict}
    return replace(merged, **kept)


def _extended(matrix: pd.DataFrame, side: str, labels: pd.Index) -> pd.DataFrame:
    own = {lookup.key(side, name): name for name in reversed(matrix.index)}
    names = [own.get(lookup.key(side, label), label) for label in labels]
    values = matrix.reindex(index=names, columns=names).to_numpy()
    values = np.where(np.isnan(values), np.eye(len(labels)), values)
    return pd.DataFrame(values, labels, labels)


def reports(network: Network) -> pd.DataFrame:
    """The evidence, with a `source`, and a row for each link that has none."""
    unreported, tables = network.known, []
    if network.evidence is not None:
        unreported[network.positions(network.evidence)] = False
        tables.append(network.evidence)
    rows = pd.concat([*tables, network.pairs(*unreported.nonzero())], ignore_index=True)
    sources = rows.get("source", pd.Series(index=rows.index, dtype=str))
    return rows.assign(source=sources.fillna(network.name))
