"""PAN's files, its measures and the published reference detectors."""
