"""Graphs in layers: where each node and line goes, and the drawing as SVG or DOT."""
