"""The few public calls, each joining the packages that do the work."""
