"""Kill a program that is playing, at random moments: `python -m tests.storage.killed_writer FOLDER KILLS`.

After each kill the file must open, to read and to play, with every step that had been shown.
"""

import os
import random
import signal
import sys
import time
from pathlib import Path

from battleboard.core.commands.fight import WriteNote
from battleboard.core.commands.moves import Move
from battleboard.game import Game
from battleboard.storage.battle_file import BattleFile
from tests.storage.scripted_game import small_game


def play_for_ever(path, shown):
    game = Game.open(path)
    while True:
        number = game.file.cursor + 1
        walk = Move(((1, (number % 5, 4 + number % 7)),))
        game.submit(walk if number % 2 else WriteNote(f"note {number} " + "x" * 3000))
        os.write(shown, f"{game.file.cursor}\n".encode())


def kill_once(path, delay):
    """The last step shown, and whether the kill fell inside a transaction."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play_for_ever(path, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as shown:
        first = shown.readline()
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return int((first + shown.read()).split()[-1]), Path(f"{path}-journal").exists()


def main(folder, kills):
    os.environ["BATTLEBOARD_HOME"] = folder
    game = small_game()
    path = game.file.path
    game.close()
    chance, in_transaction = random.Random(1), 0
    for _ in range(kills):
        last_shown, journal = kill_once(path, chance.random() * 0.02)
        in_transaction += journal
        before = path.read_bytes()
        with BattleFile.open(path, read_only=True) as file:
            assert file.cursor in (last_shown, last_shown + 1)
        assert path.read_bytes() == before
        with BattleFile.open(path) as file:
            assert file.cursor in (last_shown, last_shown + 1)
            assert file.battle_at(last_shown).map.creatures
    with BattleFile.open(path) as file:
        assert all(file.battle_at(number).rules == "thac0" for number in range(file.last + 1))
        print(f"{kills} kills, {in_transaction} inside a transaction; {file.last} steps, none lost")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
