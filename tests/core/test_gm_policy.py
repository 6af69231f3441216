"""Only the policy and solo's own packages know whether play is solo."""

import ast
from pathlib import Path

import battleboard

ROOT = Path(battleboard.__file__).parent
MAY_ASK = ("solo/", "qt/solo/", "core/battle.py", "storage/format_1.py")


def questions(source):
    """Return the lines that read `solo` or `run` from a battle or the controller."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr in ("solo", "run")
        and ast.unparse(node.value).endswith(("battle", "controller", "before", "after"))
    ]


def test_the_search_finds_both_flags():
    assert questions("scene.battle.solo\nact.run(scene)\nself._controller.solo\nbattle.run") == [1, 3, 4]


def test_nothing_else_asks_whether_play_is_solo():
    found = {
        name: lines
        for path in ROOT.rglob("*.py")
        if not (name := path.relative_to(ROOT).as_posix()).startswith(MAY_ASK)
        and (".solo" in (source := path.read_text(encoding="utf-8")) or "battle.run" in source)
        and (lines := questions(source))
    }
    assert found == {}
