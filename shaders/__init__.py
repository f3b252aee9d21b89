"""GLSL sources, installed as package data. The C core compiles the easing formulas too."""
