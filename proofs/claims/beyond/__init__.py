"""What goes beyond the two sources: new results, and those of other papers."""
