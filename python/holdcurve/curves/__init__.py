"""Easing curves and their analysis."""
