"""Plagscope finds reused passages and shows the evidence."""
