"""Lays a chart out as a Picture at any moment, as a player sees it."""
