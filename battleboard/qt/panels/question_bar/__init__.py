"""The bar across the bottom: whose turn it is, what is being aimed, and whatever the rules are asking."""

from battleboard.qt.panels.question_bar.bar import QuestionBar

__all__ = ["QuestionBar"]
