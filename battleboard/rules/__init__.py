"""The rule sets. Each package offers one `RULES`, and is imported when it is first wanted."""

from importlib import import_module

from battleboard.core.ruleset import RuleSet
from battleboard.errors import unknown

RULE_SETS = ("dragon-warriors", "thac0", "delver")


def rule_set(key: str) -> RuleSet:
    tidy = "-".join(key.lower().replace("_", " ").split())
    if tidy not in RULE_SETS:
        raise unknown("rule set", key, RULE_SETS)
    rules: RuleSet = import_module(f"{__name__}.{tidy.replace('-', '_')}").RULES
    return rules
