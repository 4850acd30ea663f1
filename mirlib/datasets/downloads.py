"""Download the public data files once, and check them every time."""

import hashlib
import os
import time
import warnings
from pathlib import Path

from platformdirs import user_cache_dir

from mirlib import resources

PAUSES = (0.5, 1.5, 4)  # seconds before each further try
TIMEOUT = 30


class DataError(OSError):
    """A data file is missing or damaged, and could not be downloaded."""


def data_folder() -> Path:
    """The folder that MIRLIB_DATA names, or else the user's cache."""
    folder = os.environ.get("MIRLIB_DATA") or user_cache_dir("mirlib")
    return Path(folder).expanduser()


def registry(everything: bool = True) -> dict[str, tuple[str, str]]:
    """The SHA-256 and URL of each file, by its path in the data folder."""
    rows = resources.table("downloads.tsv", __package__).to_numpy()
    return {
        name: (sha256, url)
        for name, needed_by, sha256, url in rows
        if everything or needed_by == "users"
    }


def data_file(name: str) -> Path:
    """The checked local copy of a file, downloaded first if need be."""
    sha256, url = registry()[name]
    path = data_folder() / name
    if path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256:
        return path
    # Only now, since it is slow to import. In Jupyter it complains of a plain bar.
    with warnings.catch_warnings(action="ignore"):
        import pooch

    state = "is damaged" if path.exists() else "is missing"
    pooch.get_logger().setLevel("WARNING")  # the progress bar says enough
    try:
        # pooch writes to a temporary file and moves it only if it is right.
        pooch.retrieve(url, sha256, path.name, path.parent, downloader=_download)
    except (OSError, ValueError) as error:
        # `_download` raises only OSError, so any other comes from the hash.
        cause = "the download has the wrong checksum"
        if isinstance(error, OSError):
            cause = f"the download failed ({error.strerror or error})"
        raise DataError(
            f"{path} {state}, and {cause}. Run `mirlib fetch` with a working "
            f"connection, or save {url} at that path, or set MIRLIB_DATA to "
            "a writable folder or one that holds the data."
        ) from None
    return path


def _download(url: str, path: str, _: object) -> None:
    """Try again while the server is busy or the connection breaks."""
    import pooch
    import requests

    os.remove(path)  # pooch's is private; a new one gets the usual permissions
    for pause in (*PAUSES, None):
        try:
            pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT)(url, path, None)
            return
        except requests.HTTPError as error:
            assert error.response is not None
            status = error.response.status_code
            cause = f"HTTP {status} {error.response.reason}"
            passing = status == 429 or status >= 500
        except ValueError as error:  # such as a proxy that cannot be used
            cause, passing = str(error), False
        except requests.RequestException as error:
            cause, passing = type(error).__name__, True
        if pause is None or not passing:
            raise OSError(cause)
        time.sleep(pause)


def fetch(*, everything: bool = False) -> Path:
    """Download what the library and the chapters read (12 MB); return the folder.

    `everything` adds the 77 MB that only this project's tests and scripts read.
    """
    for name in registry(everything):
        data_file(name)
    return data_folder()
