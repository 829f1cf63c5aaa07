"""Whether a learner converges on given data, and in how many errors: `edra audit`."""
