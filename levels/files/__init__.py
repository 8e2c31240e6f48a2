"""Level files: reading YAML, finding and loading a level, and saving one."""
