"""GPU targets, launch sizes for parallel loops, and what n:m sparsity the hardware takes."""

from irtext.gpu.annotation import annotate_threads
from irtext.gpu.launch import block_size, grid_size, suggest_threads_per_block
from irtext.gpu.sparsity import SparsityVerdict, check_structured_sparsity
from irtext.gpu.targets import Target, get_sm_version, max_threads_per_block

__all__ = [
    "SparsityVerdict",
    "Target",
    "annotate_threads",
    "block_size",
    "check_structured_sparsity",
    "get_sm_version",
    "grid_size",
    "max_threads_per_block",
    "suggest_threads_per_block",
]
