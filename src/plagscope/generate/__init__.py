"""Obfuscators, and two generators of corpora with exact truth."""
