"""Frames and video of a scrolling chart."""
