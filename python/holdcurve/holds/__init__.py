"""Holds, and the four-float record of their visible pieces."""
