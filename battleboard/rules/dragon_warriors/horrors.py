"""What the sight of a monster can do: morale (D14), fright (D16) and the gaze (D17 to D19)."""

from collections.abc import Sequence
from math import inf

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.creature import BEATEN, OUT
from battleboard.core.dice import D12, D100, die
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod, total
from battleboard.rules.dragon_warriors import eyes, harm, magic, morale
from battleboard.rules.dragon_warriors.sheet import Sheet
from battleboard.rules.dragon_warriors.state import Board, Fighter, Stage, State
from battleboard.space.grid import Square

_RESISTING = die(10, 2)


def fright(scene: Stage, horror: Fighter, victim: Fighter, bonus: Sequence[Mod] = ()) -> None:
    """D16: fright kills unless 2d10 beats the horror's die less Rank. A sure roll is not made."""
    if scene.fight:
        scene.update_state(frighted=scene.fight.state.frighted | {(victim.id, horror.id)})
    rank = [Mod(-victim.sheet.rank, "Rank")]
    terror = scene.roll(horror.sheet.fright or D12, mods=rank, by=horror, why="fright")
    needs, mods = [Mod(terror, "fright"), Mod(1, "to beat it")], [*condition_mods(victim, "saves"), *bonus]
    safe = _RESISTING.low + total(mods) > terror
    if safe or scene.check(_RESISTING, at_least=needs, mods=mods, by=victim, why="resist fright"):
        scene.tell("{victim} masters the dread of {horror}", victim=victim, horror=horror)
        return
    scene.happened.add("dead")
    scene.freezes = True
    harm.kill(scene, victim, "{who} is scared to death")


def gaze(scene: Stage, gazer: Fighter, victim: Fighter, bonus: Sequence[Mod] = ()) -> None:
    """D18: one who cannot see the gazer cannot meet its gaze."""
    if scene.sees(victim, gazer):
        meet_gaze(scene, gazer, victim, bonus)
    else:
        scene.note("{victim} cannot see {gazer}", "quiet", victim=victim, gazer=gazer)


def meet_gaze(scene: Stage, gazer: Fighter, victim: Fighter, bonus: Sequence[Mod] = ()) -> None:
    """D17, D18: the gaze is met on d100 <= 40, or 80 if surprised, less 10 for each step averted."""
    chance = [
        Mod(10 * eyes.steps_to_safety(victim), "surprised" if victim.has("surprised") else "gaze"),
        Mod(-10 * eyes.steps_averted(victim), "eyes averted"),
    ]
    if not chance[0].amount + chance[1].amount or not scene.check(
        D100, at_most=chance, mods=bonus, by=victim, why="meet the gaze", contrary=True
    ):
        scene.tell("{victim} avoids the gaze of {gazer}", "quiet", victim=victim, gazer=gazer)
        return
    scene.happened.add("met")
    scene.tell("{victim} meets the gaze of {gazer}", "hit", victim=victim, gazer=gazer)
    # D19: a Magical Attack follows, where the sheet gives one.
    power = gazer.sheet.scores.magical_attack
    if power is not None and not magic.overcomes(scene, gazer, victim, power):
        scene.tell("{who} shakes it off", "miss", who=victim)
    else:
        harm.suffer(scene, victim, gazer.sheet.gaze, gazer.sheet.gaze_rounds, gazer)


def first_sights(scene: Stage) -> None:
    """D15, D16: fright once for each horror, and morale once for each kind, as each is first seen."""
    members = scene.running_fight.members
    for horror in [c for c in scene.creatures.values() if c.sheet.hideous or c.sheet.fright]:
        if horror.id not in members or scene[horror].has_any(OUT):
            continue
        for foe in scene.foes_of(horror):
            state = scene.running_fight.state
            frightens = horror.sheet.fright and (foe.id, horror.id) not in state.frighted
            appals = horror.sheet.hideous and not foe.fearless and (foe.id, horror.kind) not in state.faced
            if not (frightens or appals) or not scene.sees(foe, horror):
                continue
            if frightens:
                fright(scene, horror, foe)
            if appals and not scene[foe].has_any(BEATEN):
                morale.face(scene, horror, scene[foe])


def turn_gaze(scene: Stage, gazer: Fighter, walked: Sequence[Square] = ()) -> None:
    """D19: test each foe once a round, as soon as it can see the gazer, or saw it on the squares walked."""
    if not gazer.sheet.gaze or gazer.has("fleeing") or not scene.rules.can_act(scene, gazer):
        return
    if gazer.id in scene.running_fight.state.gazed:
        return
    for foe in scene.foes_of(gazer):
        tested = scene.running_fight.state.gaze_tests
        if (gazer.id, foe.id) in tested or foe.has(gazer.sheet.gaze):
            continue
        if scene.sees(foe, gazer) or (walked and _sees_pass(scene, foe, gazer, walked)):
            scene.update_state(gaze_tests=(*tested, (gazer.id, foe.id)))
            meet_gaze(scene, gazer, foe)


def _sees_pass(scene: Stage, foe: Fighter, gazer: Fighter, walked: Sequence[Square]) -> bool:
    # It is moved in a copy of the scene, so that any light that it carries moves too.
    copy = scene.fork()
    copy.logged = False
    return any(copy.sees(foe, copy.update(gazer, at=square)) for square in walked)


class _Call(Action[Sheet, State]):
    """C12: a roll that comes up by itself, and that the GM can also call for. It is by the monster."""

    takes_turn = False
    label: str
    detail: str
    icon: str

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        return [Offer(self.key, self.label, reach=inf, detail=self.detail, icon=self.icon, menu="Rolls")]

    def resolve(self, scene: Stage, act: Act) -> None:
        for horror in act.by:
            for victim in act.on:
                if not scene[victim].has("dead"):
                    self.roll(scene, scene[horror], scene[victim], act.gm_mods)

    @staticmethod
    def roll(scene: Stage, horror: Fighter, victim: Fighter, bonus: Sequence[Mod], /) -> None:
        raise NotImplementedError


class Morale(_Call):
    key, label, icon, outcomes = "morale", "Force a morale test", "emoticon-devil-outline", ("flee",)
    detail = "The target holds on d20 ≤ Rank + Strength + Intelligence − this creature's Attack."
    roll = staticmethod(morale.face)


class Fright(_Call):
    key, label, icon, outcomes = "fright", "Fright attack", "ghost", ("dead",)
    detail = "The target dies unless 2d10 beats the fright die less Rank."
    roll = staticmethod(fright)


class Gaze(_Call):
    key, label, icon, outcomes = "gaze", "Gaze attack", "eye", ("met",)
    detail = "The target meets it 40% of the time, or 80% if surprised."
    roll = staticmethod(gaze)

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        return super().offers(position, creature) if creature.sheet.gaze else []


class Avert(Action[Sheet, State]):
    """D18: a standing choice, which takes no turn. `using` is the number of steps."""

    key = "avert"
    heros_choice = True
    standing_choice = True
    takes_turn = False
    _OFFERS = tuple(
        Offer(
            "avert",
            f"Avert eyes {steps * 10}%" if steps else "Look straight ahead",
            "self",
            steps,
            detail=f"Up to −{steps} Attack and −{2 * steps} Defence"
            if steps
            else "No penalty, and no protection",
            icon="eye-off" if steps else "eye",
            menu="Avert eyes",
        )
        for steps in range(eyes.MOST_STEPS + 1)
    )

    @classmethod
    def wisest(cls, creature: Fighter, foes: Sequence[Fighter]) -> Offer | None:
        """Eyes right away from a gazer, and up again once there is none. None where they already are."""
        in_danger = any(foe.sheet.gaze and not foe.has_any(BEATEN) for foe in foes)
        steps = eyes.steps_to_safety(creature) if in_danger else 0
        return None if steps == creature.sheet.avert else cls._OFFERS[steps]

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        return [offer for offer in self._OFFERS if offer.using != creature.sheet.avert]

    def resolve(self, scene: Stage, act: Act) -> None:
        steps = max(0, min(act.using, eyes.MOST_STEPS))
        for creature in (scene.update_sheet(scene[by], avert=steps) for by in act.by):
            if steps:
                scene.tell("{who} looks away, by {percent}%", who=creature, percent=10 * steps)
            else:
                scene.tell("{who} looks straight ahead", who=creature)
