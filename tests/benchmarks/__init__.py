"""Times whole processes. Run `python -m tests.benchmarks --help`."""
