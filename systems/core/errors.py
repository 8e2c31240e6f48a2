"""What a running simulation can raise."""


class SimulationError(RuntimeError):
    """The physics cannot go on. The simulation stays at the last time that it could reach."""
