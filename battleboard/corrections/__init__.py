"""Correcting an earlier step: later steps are replayed with the same acts and dice."""
