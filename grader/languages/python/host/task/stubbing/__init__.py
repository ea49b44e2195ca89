"""Stands in for the chance, the time and the functions that a case stubs."""
