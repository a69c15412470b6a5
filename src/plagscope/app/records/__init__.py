"""What a workspace holds, and each change to it. Nothing here takes long or loads the engine."""
