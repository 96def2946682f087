"""Says what a model or a kernel is: its entry points, arithmetic, weights, tensors and ops.

`products` knows the arithmetic of one op, `repeats` how often a region runs, and `arithmetic` adds
them up over the calls. `tensors` sizes the constants and the values. `display` writes the text.
"""

from irtext.analysis.summary.result import Summary, summary

__all__ = ["Summary", "summary"]
