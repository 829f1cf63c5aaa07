"""Whether a rule converges on all consistent data: `edra rule`."""
