"""Hide known links, and measure how high a method ranks them."""

from mirlib.evaluation.run import LeakWarning

__all__ = ["LeakWarning"]
