collect_ignore = ["papers"]
