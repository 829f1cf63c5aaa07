"""Stochastic OT, noisy Harmonic Grammar and MaxEnt, learned online: what `edra simulate` samples.

`experiment` has the options, `reference` the learner in a few lines, and `sample` the runs, which
`edra_core.fast.noisy` makes. `curves` and `grammar` are what can be written of them.
"""
