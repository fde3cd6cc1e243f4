"""The `staffroom` command."""
