"""The formal definitions, and the general lemmas about them.

Indices run from 0. An ERC's entry is an integer: positive for W, negative for L, 0 for e.
"""
