"""Executors, progress, child processes with time limits, and atomic writes."""
