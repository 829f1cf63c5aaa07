"""Giving claims their verdicts, and recording them."""
