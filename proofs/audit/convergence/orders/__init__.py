"""Searches among single orders. Each that is found is a witness of its own outcome alone."""
