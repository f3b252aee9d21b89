"""Readers that turn chart files into a Chart."""
