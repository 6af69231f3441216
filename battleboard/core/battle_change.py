"""What differs between two states of a battle, so that a panel that is not concerned need do no work."""

from typing import NamedTuple

from battleboard.core.battle import Battle, Map

_MAP_PARTS = frozenset(Map.__struct_fields__)
_BATTLE_PARTS = frozenset(Battle.__struct_fields__)
_ALL_PARTS = _MAP_PARTS | _BATTLE_PARTS


class BattleChange(NamedTuple):
    """The parts of a battle that changed.

    A part is a field of `Battle` or of the open `Map`, so a new field is a new kind of change with no more
    code. The part "maps" stands for the maps that are not open.
    """

    parts: frozenset[str]

    def touches(self, *parts: str) -> bool:
        return bool(self.parts & _checked(parts))

    def goes_beyond(self, *parts: str) -> bool:
        """Return whether anything but these parts changed. This suits a panel that shows most things."""
        return not self.parts <= _checked(parts)


EVERYTHING = BattleChange(_ALL_PARTS)


def change_between(before: Battle, after: Battle) -> BattleChange:
    parts = _differing(before, after, _BATTLE_PARTS - {"maps"})
    if before.current != after.current or len(before.maps) != len(after.maps):
        return BattleChange(parts | _MAP_PARTS | {"maps"})
    pairs = enumerate(zip(before.maps, after.maps, strict=True))
    if any(old != new for index, (old, new) in pairs if index != after.current):
        parts |= {"maps"}
    return BattleChange(parts | _differing(before.map, after.map, _MAP_PARTS))


def _checked(parts: tuple[str, ...]) -> frozenset[str]:
    if unknown := set(parts) - _ALL_PARTS:
        raise ValueError(f"not parts of a battle or a map: {sorted(unknown)}")
    return frozenset(parts)


def _differing(before: object, after: object, names: frozenset[str]) -> frozenset[str]:
    return frozenset(name for name in names if getattr(before, name) != getattr(after, name))
