"""Writes a Picture that is seen flat as SVG, with no OpenGL."""
