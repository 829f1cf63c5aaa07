"""The learner in use: it draws its data at random, and hears its values with noise."""
