"""Magri's appendices, a module a section."""
