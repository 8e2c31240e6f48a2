"""The force of an `Engine`."""
