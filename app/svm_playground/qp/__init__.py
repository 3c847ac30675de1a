"""The box-constrained quadratic program and its certificate. Knows nothing of SVMs."""
