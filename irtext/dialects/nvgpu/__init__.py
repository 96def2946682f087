"""The `nvgpu` dialect: NVIDIA's tensor cores and asynchronous copies, on vectors and memrefs."""

from irtext.dialects.nvgpu import barriers, copies, mma, tensor_maps, warpgroups  # noqa: F401
from irtext.dialects.nvgpu.base import dialect

__all__ = ["dialect"]
