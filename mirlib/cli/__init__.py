"""The command line: options.py says what can be asked, and commands.py answers."""

import os
import re
import sys
import warnings
from collections.abc import Sequence

from mirlib.cli.options import parser

ASKED = (
    "columns?",
    "roles",
    "layout",
    "sheet",
    "count_from",
    "zero_diagonal",
    r"\w+_names",
)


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
        from mirlib.cli import commands  # only now, so that --help is instant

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
