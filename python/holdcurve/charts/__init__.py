"""The format-neutral chart: notes, paths and time as NumPy columns."""
