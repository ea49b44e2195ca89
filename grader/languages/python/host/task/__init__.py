"""Runs one task, and reports on it through a `Channel`."""
