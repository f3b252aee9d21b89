"""Speed and memory, each as a ratio to a peer in one run: python -m benchmarks --help."""
