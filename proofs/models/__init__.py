"""Statements at small sizes: finding witnesses and counterexamples, and checking them exactly."""
