"""Ladders: consistent matrices on which a rule that promotes too much never converges."""
