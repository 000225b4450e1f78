"""Look-ahead. The kernels need Numba, so only code that is about to search imports this package's modules."""
