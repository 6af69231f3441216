"""The Key tab: a map's rooms in a list, and the entry of one of them."""
