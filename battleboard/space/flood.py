"""Spreading over a whole map at once. A set of squares is an integer, with a bit for each, row by row."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from battleboard.cancellation import check_cancelled
from battleboard.space.grid import Square
from battleboard.space.segments import Bools

Squares = int


def packed(cells: Bools) -> Squares:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


class Channels(NamedTuple):
    """The steps that can be taken on a map, each of them both ways."""

    size: tuple[int, int]
    straight: list[tuple[int, Squares]]
    """For each heading, how many bits on it leads, and the squares from which it can be taken."""
    mouths: Squares
    """Where the steps through narrow doors begin."""
    bent: dict[int, list[tuple[int, int]]]
    """By the bit of each mouth: the bit that each step leads to, and its length."""

    def pack(self, squares: Iterable[Square]) -> Squares:
        """Those off the map are left out."""
        width, height = self.size
        octets = bytearray((width * height + 7) // 8)
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                bit = y * width + x
                octets[bit >> 3] |= 1 << (bit & 7)
        return int.from_bytes(octets, "little")

    def unpack(self, squares: Squares) -> Bools:
        """Row after row."""
        count = self.size[0] * self.size[1]
        octets = np.frombuffer(squares.to_bytes((count + 7) // 8, "little"), np.uint8)
        return np.unpackbits(octets, count=count, bitorder="little").view(np.bool_)

    def waves(
        self, seeds: Mapping[int, Squares], closed: Squares = 0, slow: Squares = 0
    ) -> Iterator[tuple[int, Squares]]:
        """Each cost, with the squares first reached at it. `seeds` is by cost. Leaving `slow` is double."""
        due, unreached = dict(seeds), (1 << self.size[0] * self.size[1]) - 1 & ~closed
        while due:
            check_cancelled()
            cost = min(due)
            if not (wave := due.pop(cost) & unreached):
                continue
            unreached ^= wave
            yield cost, wave
            slowed = wave & slow
            for rate, edge in ((1, wave ^ slowed), (2, slowed)) if slowed else ((1, wave),):
                onward = due.get(cost + rate, 0)
                for stride, starts in self.straight:
                    onward |= (edge & starts) << stride | edge >> stride & starts
                due[cost + rate] = onward
                mouths = edge & self.mouths
                while mouths:
                    mouths ^= 1 << (mouth := mouths.bit_length() - 1)
                    for end, length in self.bent[mouth]:
                        due[cost + length * rate] = due.get(cost + length * rate, 0) | 1 << end


class Flood:
    """Where one walker can get to, worked outwards only as far as it is asked about."""

    def __init__(self, channels: Channels, seeds: Iterable[Square], blocked: Iterable[Square]) -> None:
        self._width = channels.size[0]
        self._waves = channels.waves({0: channels.pack(seeds)}, channels.pack(blocked))
        self._reached = 0

    def reaches(self, goals: Iterable[Square]) -> bool:
        """Any of them. They must be on the map."""
        wanted, width = 0, self._width
        for x, y in goals:
            wanted |= 1 << y * width + x
        if self._reached & wanted:
            return True
        for _, wave in self._waves:
            self._reached |= wave
            if wave & wanted:
                return True
        return False
