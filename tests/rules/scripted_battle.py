"""A battle built from records, and played by commands with scripted dice."""

from msgspec.structs import replace

from battleboard.analysis.odds import odds
from battleboard.core.actions import Act
from battleboard.core.battle import Battle, Map
from battleboard.core.command import run_with_table
from battleboard.core.commands.creatures import AddCreatures, EditCreature
from battleboard.core.commands.fight import EndTurn, StartFight
from battleboard.core.commands.moves import Move
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.rules import rule_set
from battleboard.space.terrain import Terrain, Walls


def hero(name="Mira", at=(2, 2), **keys):
    return {"name": name, "side": "party", "at": at, **keys}


def foe(name="Goblin", at=(3, 2), **keys):
    return {"name": name, "at": at, **keys}


class ScriptedTable(Table):
    """Gives the rolls and choices in order, whoever throws; after those, the program's dice and defaults.

    A roll is what a person would type: a total, or text such as "3 7 5" for a pool.
    """

    def __init__(self, rolls=(), choices=(), seed=0):
        super().__init__(seed)
        self.rolls, self.choices = list(rolls), list(choices)
        self.throws, self.asked, self.cautions = [], [], []

    def faces(self, roll):
        drawn = super().faces(roll)
        if drawn:
            self.throws.append(roll)
        return roll.read(str(self.rolls.pop(0))) if self.rolls and drawn else drawn

    def choose(self, choice):
        self.asked.append(choice)
        return self.choices.pop(0) if self.choices else choice.default

    def caution(self, caution):
        self.cautions.append(caution.text)


class Bout:
    """`Bout("thac0", hero(hp=8), foe())`. Creatures go by name, and `bout["Mira"]` is her as she is now.

    After each command, `step`, `lines`, `throws`, `asked` and `cautions` are that command's.
    """

    has_gm = False
    """With a GM, a rout is played out."""

    def __init__(self, rules, *records, size=(20, 12), darkness=False, walls=(), terrain=None, **settings):
        """`settings` are the battle's own: options, seed, solo, real_dice."""
        self.rules = rule_set(rules)
        terrain = terrain or Terrain(size, darkness, Walls(tuple(walls)))
        self.battle = Battle(self.rules.key, (Map("Test", self.rules.scale.square, terrain),), **settings)
        self.do(AddCreatures(records))

    @property
    def map_state(self):
        return MapState(self.rules, self.battle)

    def __getitem__(self, name):
        return self.map_state.named(name)

    def ids(self, names):
        return tuple(self[name].id for name in ([names] if isinstance(names, str) else names))

    @property
    def acting(self):
        return [creature.name for creature in self.map_state.acting()]

    @property
    def text(self):
        """All that the GM read of the last command, sums too."""
        return "\n".join(part for line in self.lines for part in (line.text, *line.sums))

    @property
    def player_text(self):
        return "\n".join(
            part for line in self.lines for part in (line.player_text, *line.player_sums) if part
        )

    def do(self, command, rolls=(), choices=()):
        table = ScriptedTable(rolls, choices, self.battle.seed << 32 | self.battle.throws)
        table.attended = self.has_gm
        self.step = run_with_table(self.rules, self.battle, command, table)
        assert not table.rolls, f"the rolls {table.rolls} were never asked for"
        assert not table.choices, f"the choices {table.choices} were never asked for"
        self.battle, self.lines = self.step.battle, self.step.lines
        self.throws, self.asked, self.cautions = table.throws, table.asked, table.cautions
        return self

    def apply(self, rule, rolls=(), choices=()):
        """Call `rule(scene)` outside any command, keep what it did, and return what it returned."""
        table = ScriptedTable(rolls, choices)
        scene = Scene(self.rules, self.battle, table)
        result = rule(scene)
        assert not table.rolls, f"the rolls {table.rolls} were never asked for"
        self.battle, self.lines, self.throws = scene.freeze(), scene.close_log(), table.throws
        return result

    def start(self, opening="", rolls=(), choices=()):
        """Start a fight among all who are not neutral, whether or not they are in contact."""
        everyone = tuple(each.id for each in self.battle.map.creatures if each.side != "neutral")
        return self.do(StartFight(opening, everyone), rolls, choices)

    def end_turn(self, rolls=(), choices=()):
        return self.do(EndTurn(), rolls, choices)

    def until(self, name):
        """End turns until it is this creature's."""
        for _ in range(200):
            if name in self.acting and not self.map_state.slot.pause:
                return self
            self.end_turn()
        raise AssertionError(f"{name}'s turn never came")

    def move(self, name, to, rolls=(), choices=(), place=False):
        return self.do(Move(((self[name].id, to),), place), rolls, choices)

    def edit(self, name, **keys):
        for key, value in keys.items():
            self.do(EditCreature(self.ids(name), key, value))
        return self

    def command(self, action, by, on=(), tags=(), **fields):
        """The Act, with `tags` switched on. `fields` are its others: using, chips, bonus, area."""
        act = Act(action, self.ids(by), self.ids(on), **fields)
        return replace(act, chips=act.chips | dict.fromkeys(tags, True))

    def act(self, action, by, on=(), rolls=(), choices=(), tags=(), **fields):
        return self.do(self.command(action, by, on, tags, **fields), rolls, choices)

    def odds(self, action, by, on=(), tags=(), **fields):
        return odds(self.rules, self.battle, self.command(action, by, on, tags, **fields))

    def chips(self, action, by, on=(), **fields):
        """The tags of the chips that are on."""
        return self.rules.action(action).tags_on(self.map_state, self.command(action, by, on, **fields))

    def offers(self, name):
        return self.rules.offers(self.map_state, self[name])
