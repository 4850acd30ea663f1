"""The explorer: one page, with no server, that holds a network's answers."""

import base64
import gzip
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from mirlib.io.writers import check_destination, write_text
from mirlib.methods.blend.method import Blend
from mirlib.methods.gstrw import GSTRW
from mirlib.methods.ncpmda import NCPMDA
from mirlib.network import Network, require_network
from mirlib.questions import about, page_tables
from mirlib.questions.fit import Fit
from mirlib.questions.spellings import spellings

MAX_PAIRS = 12_000_000
PAGE = Path(__file__).with_name("page")


def explore(network: Network, path: str | os.PathLike) -> None:
    """Write a page that answers questions about a network, offline.

    The page holds every link, so share it only as the data's terms allow.
    """
    require_network(network)
    check_destination(path, (".html",))
    if (size := network.links.size) > MAX_PAIRS:
        raise ValueError(f"A page holds up to {MAX_PAIRS:,} pairs, not {size:,}.")
    page = asset("page.html").replace("/* style */", asset("explorer.css"))
    page = page.replace("<!-- key -->", asset("key.html")).replace("/* code */", code())
    write_text(page.replace("/* data */", as_script(page_data(network))), path)


def asset(name: str) -> str:
    return (PAGE / name).read_text("utf-8")


def code() -> str:
    """The page's modules as one script: a page opened from disk may not import."""
    modules = "\n".join(asset(path.name) for path in sorted(PAGE.glob("*.js")))
    joined = re.sub(r"(?m)^import [^;]+;|^export ", "", modules)
    return '(() => {\n"use strict";\n' + joined + "})();\n"


def as_script(data: dict) -> str:
    """The data as a script, since such a page may not fetch; see unpacking.js."""
    arrays = {name: own for name, own in data.items() if isinstance(own, np.ndarray)}
    rest = {name: own for name, own in data.items() if name not in arrays}
    parts = [own.reshape(-1, 1).view(np.uint8).T.tobytes() for own in arrays.values()]
    with ThreadPoolExecutor() as pool:
        zipped = pool.map(_zipped, parts)
        text = _zipped(json.dumps(rest, separators=(",", ":")).encode())
    packed = {name: (own.dtype.name, next(zipped)) for name, own in arrays.items()}
    return f"window.MIRLIB_EXPLORER = {json.dumps(packed | {'json': text})};\n"


def _zipped(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 4, mtime=0)).decode()


def page_data(network: Network) -> dict:
    """Names, shortlists, every link and every pair's rank."""
    # The rivals are all matrix products, so they run well beside the rest.
    with threadpool_limits(1), ThreadPoolExecutor(1) as beside:
        rivals = [beside.submit(m.score, network) for m in (GSTRW(), NCPMDA(epsilon=0))]
        fit = Fit(network, Blend())
        data = page_tables.common(fit) | {"spellings": spellings(network)}
        data |= page_tables.every_pair(fit) | {"record": page_tables.every_link(fit)}
        scores = [rival.result().to_numpy() for rival in rivals]
    data |= page_tables.shortlists(fit, scores, data["measured"])
    return data | {
        "release": about.release(network),
        "academic": any(name in about.RELEASES for name in network.name.split(" + ")),
        "version": version("mirlib"),
        "trackRecord": json.loads(asset("track_record.json")),
    }
