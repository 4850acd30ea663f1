"""The command line: options.py says what can be asked, and commands.py answers."""

import atexit
import gc
import logging
import os
import sys
import warnings
from collections.abc import Sequence

from mirlib.cli.options import parser


def _complain(message: object) -> None:
    print("mirlib:", *str(message).split(), file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    options = parser().parse_args(arguments)
    # Imports and tables make many objects and no garbage, so seldom look for any.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    logging.disable(logging.WARNING)  # the commands print an answer's notes themselves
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
    finally:
        logging.disable(logging.NOTSET)
    return 0
