"""One module a kind of evidence: what it is, its words, its JSON, and the search for it."""
