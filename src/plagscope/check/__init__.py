"""The main job: read, retrieve, exclude, and say what was not checked."""
