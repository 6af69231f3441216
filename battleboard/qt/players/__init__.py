"""The players' screen: the window itself, which cannot know a secret, and the GM's controls for it."""
