"""The overview sheet: a whole chart in columns."""
