"""The app: a workspace's `records`, the `work` that is done on them, and the `web` in front."""
