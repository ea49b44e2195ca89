"""Runs a file of tests under pytest."""
