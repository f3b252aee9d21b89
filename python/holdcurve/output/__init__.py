"""Writing pictures and video, never half-way."""
