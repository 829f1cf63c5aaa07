"""What every part needs, and no claim is about: writing files, and wording numbers and lists."""
