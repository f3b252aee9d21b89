"""What a video sounds like: music, hit sounds and their mix, in blocks."""
