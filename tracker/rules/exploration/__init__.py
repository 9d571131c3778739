"""The clock and all that hangs on it: encounter checks, lights and timers."""
