"""Lasting changes in a newspaper: of supplier (handovers) and of rate (breaks)."""
