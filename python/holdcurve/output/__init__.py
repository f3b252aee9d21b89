"""Pictures and video as files, which are never left half written."""
