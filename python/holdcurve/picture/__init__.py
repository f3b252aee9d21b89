"""A display list: what is where, with no GL and no files."""
