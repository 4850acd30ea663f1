"""Hide known links, and measure how high a method ranks them."""

from mirlib.evaluation.leak_detection import LeakWarning

__all__ = ["LeakWarning"]
