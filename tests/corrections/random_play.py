"""The sample fights and dungeons, played at random with some dice typed and every warning overruled."""

from random import Random

from msgspec.structs import replace

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.creatures import AddCreatures, AdjustHealth, EditCreature
from battleboard.core.commands.fight import ActNow, EndFight, EndTurn, PassTime, SetFighting, StartFight, Wait
from battleboard.core.commands.handouts import AddHandout, ShowHandout, ShowReadAloud
from battleboard.core.commands.lights import Douse, DropLight, Kindle, SetDarkness
from battleboard.core.commands.moves import Move, ToggleDoor
from battleboard.core.commands.settings import SetRealDice
from battleboard.core.commands.stairs import TakeStairs
from battleboard.core.dice_line import DiceLine
from battleboard.core.map_state import MapState
from battleboard.core.rolls import Roll
from battleboard.core.stairs import stairs_from
from battleboard.core.step import Step
from battleboard.dungeon.alarm import BringThoseWhoHeard, RaiseAlarm
from battleboard.dungeon.doors import ForceDoor, Listen, PickLock
from battleboard.dungeon.reaction import RollReaction
from battleboard.dungeon.resting import PassTurn, ShortRest
from battleboard.dungeon.rooms import AddRoom, AssignRoom, EditRoom
from battleboard.dungeon.searching import Search
from battleboard.dungeon.sharing import EndEvening, ShareSpoils
from battleboard.dungeon.treasure import TakeTreasure
from battleboard.dungeon.wanderers import CallWanderers, DismissWanderers, PlaceWanderers
from battleboard.errors import BadInput
from battleboard.formats.reader import read_file
from battleboard.game import Game
from battleboard.rules import data_file
from battleboard.storage.battle_file import BattleFile


class RandomPlay:
    def __init__(self, folder, key, seed):
        battle = read_file(data_file(folder, key)).battle
        self.game, self.random = (
            Game(BattleFile.in_memory(Step("Begin", replace(battle, seed=seed)))),
            Random(seed),
        )

    def close(self):
        self.game.close()

    @property
    def here(self):
        return MapState(self.game.rules, self.game.battle)

    def play(self, command):
        """Make a step, unless it is refused. Real dice are typed a whole line at a time."""
        game = self.game
        try:
            result = game.submit(command)
            while not isinstance(result, Step):
                result = game.answer(self._typed_line() if isinstance(result, Roll) else None)
        except BadInput:
            game.cancel()

    def _typed_line(self):
        line = DiceLine(self.game.rules, self.game.battle, self.game.pending)
        if self.random.random() < 0.3:
            return line.answer("")
        return line.answer(" ".join(str(face) for roll in line.rolls for face in self.faces(roll)))

    def faces(self, roll):
        return tuple(self.random.randint(1, sides) for part in roll.pool for sides in part.sides)

    def fight(self, steps):
        """Play this many steps of fighting, with the dice of both sides real for the first third."""
        last = self.game.file.cursor + steps
        for real, end in ((True, last - steps * 2 // 3), (False, last)):
            for side in ("party", "foes"):
                self.play(SetRealDice(real, side))
            while self.game.file.cursor < end:
                self.play(self._fighting_command())

    def _fighting_command(self):
        game, random, here = self.game, self.random, self.here
        anyone = random.choice(list(here.creatures.values()))
        rare = [
            SetDarkness(random.random() < 0.5),
            AdjustHealth((anyone.id,), random.randint(-3, 9)),
            EditCreature((anyone.id,), "hidden", random.random() < 0.3),
            AddCreatures(({"name": "Thug", "hp": "2d6", "at": anyone.at},)),
        ]
        if here.fight is None:
            return random.choice([StartFight(), StartFight(game.rules.openings[0].key), PassTime(600), *rare])
        actor = next(iter(here.acting()), anyone)
        offers = game.rules.offers(here, actor)
        offer = random.choice(offers[:4] if random.random() < 0.8 else offers)
        target = random.choice(here.foes_of(actor) or [anyone])
        aim = [[], offer.area(here, actor, target.centre)] if offer.aim == "area" else [[target.id]]
        act, tactics = offer.act([actor.id], *aim), TakeTurns(tuple(each.id for each in here.acting()))
        step = actor.at[0] + random.randint(-3, 3), actor.at[1] + random.randint(-3, 3)
        rare += [
            Wait(actor.id),
            ActNow(anyone.id),
            SetFighting((anyone.id,), random.random() < 0.7),
            *(ToggleDoor(door.line) for door in here.terrain.doors[:1]),
        ]
        return random.choice(
            [
                act,
                act,
                tactics,
                tactics,
                TakeTurns(),
                EndTurn(),
                Move(((actor.id, step),)),
                random.choice(rare),
            ]
        )

    def evening(self):
        """Explore in a random order, with one fight half way through, and then go downstairs."""
        here, random = self.here, self.random
        heroes, rooms = [hero.id for hero in here.side("party")], here.rooms
        monster = random.choice([each for each in here.side("foes") if each.room])
        hoard = random.choice([room for room in rooms if room.treasure])
        heard, opened = (door.line for door in random.sample(here.terrain.doors, 2))
        deeds = [
            [Move(((heroes[0], random.choice(rooms[1:]).at),), opens_doors=True)],
            [Search(random.choice(heroes)), ShortRest(), PassTurn(), PassTime(3600)],
            [Listen(heard), ForceDoor(heard), ToggleDoor(opened)],
            [PickLock(each.line) for each in here.terrain.doors if each.kind == "locked"],
            [
                CallWanderers(),
                DismissWanderers(),
                CallWanderers(),
                PlaceWanderers(),
                RollReaction(monster.id),
            ],
            [Kindle(heroes[1], "torch"), Douse(heroes[1]), Kindle(heroes[1]), DropLight(heroes[1])],
            [AddHandout("Letter", "Come at once", show=True), ShowHandout(None), ShowReadAloud(rooms[0].id)],
            [TakeTreasure(hoard.treasure, hoard.id), TakeTreasure("2d6 x 10 sp, 3 torches")],
            [EditRoom(rooms[2].id, awareness="alert"), AssignRoom((monster.id,), rooms[1].id)],
            [AddRoom((0, 0), ((0, 0), (2, 0), (2, 2), (0, 2)))],
        ]
        random.shuffle(deeds)
        for index, commands in enumerate(deeds):
            if index == len(deeds) // 2:
                self.play(Move(((heroes[0], rooms[1].at),), opens_doors=True))
                for command in (StartFight(), RaiseAlarm(rooms[1].at), BringThoseWhoHeard()):
                    self.play(command)
                self.fight(15)
                self.play(EndFight())
            for command in commands:
                self.play(command)
        stairs = next(iter(stairs_from(self.game.battle, 0)))
        for command in (ShareSpoils(tuple(heroes), heroes[0]), TakeStairs(stairs), Search(), EndEvening()):
            self.play(command)
