"""Files and text that people bring, and those that we write for them."""
