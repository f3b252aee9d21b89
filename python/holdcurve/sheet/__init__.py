"""Lays a whole chart out as a Picture in columns."""
