"""Pictures, films and plots of a simulation, with no screen."""
