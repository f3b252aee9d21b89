"""Many charts at once, in worker processes or on a cluster."""
