"""Finding contacts in Space mode, and what they lead to."""
