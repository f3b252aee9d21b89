"""The look of notes, slides and text, shared by sheets and playback."""
