"""The noisy learner on arrays. From the same draws it makes the updates of `simulation.reference`.

One NumPy call must do many trials. They are those of many runs, and where the runs are few,
also many trials of each: see `windows`.
"""
