"""Kernels, fitting, models and their surfaces. Knows nothing of HTTP."""
