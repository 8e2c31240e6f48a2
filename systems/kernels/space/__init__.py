"""Kernels of Space mode. They work on the table that `table` lays out."""
