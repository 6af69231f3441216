"""However the GM's secrets are altered, every frame of the players' motion stays the same."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.fight import PassTime
from battleboard.core.commands.lights import Kindle
from battleboard.core.commands.moves import Move
from battleboard.qt.painting.board_painter import BoardPainter
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.painting.primitives import OPAQUE_FORMAT, drawing, pixels
from battleboard.rules import RULE_SETS
from battleboard.space.terrain import Terrain
from battleboard.views.board_view import BoardView
from battleboard.views.motion.effects import Die
from battleboard.views.motion.timeline import NO_LEFTOVERS, Timeline
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import rooms
from tests.views.test_leaks import secret_terrain, staged, unseen_creatures

SCALE = 16


def players_timeline(bout, command, leftovers=NO_LEFTOVERS):
    before = player_view(bout.rules, bout.battle).board
    events = bout.do(command).step.player_events
    return Timeline(before, player_view(bout.rules, bout.battle).board, events, leftovers)


def frames_of(timeline, count=12):
    return [timeline.frame(timeline.seconds * (index / count) ** 2) for index in range(count + 1)]


def picture(frame):
    width, height = frame.board.size
    image = QImage(width * SCALE, height * SCALE, OPAQUE_FORMAT)
    image.fill(0)
    with drawing(image, SCALE) as painter:
        BoardPainter(PictureCache(lambda _: None, background=False)).paint(
            painter, frame, QRectF(0, 0, width, height)
        )
    return image


def skirmish_frames(bout, seed, meddle):
    """Return the frames of a short exchange with the goblin. `meddle` also works on the unseen."""
    creatures = bout.map_state.creatures.values()
    goblin = next(each.id for each in creatures if each.at == (4, 5))
    unseen = [each for each in creatures if meddle and each.side != "party" and each.id != goblin]
    prowls = [(each.id, (16, 7)) for each in unseen if not each.hidden][:1]
    (mira,), frames, leftovers = bout.ids("Mira"), [], NO_LEFTOVERS
    for command in (
        lambda: Move(((mira, (4, 4)),)),
        lambda: Move((*prowls, (goblin, (5, 5)))),
        lambda: replace(bout.command("attack", "Mira"), by=(goblin,), on=(mira,)),
        lambda: AdjustHealth((*(each.id for each in unseen), goblin), -1),
        lambda: replace(bout.command("attack", "Mira"), on=(goblin,)),
        lambda: Kindle(mira, "torch"),
        lambda: PassTime(86_400),
    ):
        bout.battle = replace(bout.battle, seed=seed, throws=0)
        timeline = players_timeline(bout, command(), leftovers)
        leftovers = timeline.leftovers(0.3)
        frames += [timeline.seconds, *frames_of(timeline)]
    return frames


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=8, phases=[Phase.generate])  # Shrinking a failure would take minutes.
@given(data=st.data())
def test_what_the_party_cannot_know_changes_no_frame(qapp, rules, data):
    darkness, seed, places = data.draw(st.booleans()), data.draw(st.integers(0, 99)), ((2, 2), (5, 6))
    terrain, before, after = (data.draw(s) for s in (secret_terrain(darkness), *[unseen_creatures()] * 2))
    secret = staged(rules, terrain, places, before, after, data.draw(st.integers(70, 90)))
    goblin = next(each for each in secret.map_state.creatures.values() if each.at == (4, 5))
    secret.apply(lambda scene: scene.update(goblin, side="cultists", notes="Carries the key"))

    expected = skirmish_frames(staged(rules, rooms(darkness), places, hit_points=80), seed, meddle=False)
    actual = skirmish_frames(secret, seed, meddle=True)
    frames = [each for each in expected if not isinstance(each, float)]
    assert any(each.tokens for each in frames) and any(each.effects for each in frames)
    assert any(each.board.lighting.moving_glows for each in frames) == darkness
    assert not any(effect.needs for each in frames for effect, _ in each.effects if isinstance(effect, Die))
    assert actual == expected
    assert picture(actual[8]) == picture(expected[8])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_walk_out_of_the_dark_takes_no_longer_for_having_come_further(rules):
    films = []
    for start in (14, 19):
        bout = Bout(rules, hero(at=(2, 4), light=4), foe(at=(start, 4)), darkness=True)
        films.append(frames_of(players_timeline(bout, Move(((bout["Goblin"].id, (4, 4)),)))))
    assert films[0] == films[1]
    assert 6 < max(moving.centre[0] for frame in films[0] for moving in frame.tokens) <= 6.5


def test_a_carried_light_shows_no_ground_beyond_what_is_explored(qapp):
    bout = Bout("thac0", hero(at=(2, 4), light=5), terrain=Terrain((20, 12), True))
    timeline = players_timeline(bout, Move(((bout["Mira"].id, (5, 4)),)))
    frame = timeline.frame(timeline.acts_end / 2)
    (torch,) = frame.board.lighting.moving_glows
    lighting = replace(frame.board.lighting, moving_glows=(replace(torch, radius=18),))
    image = picture(replace(frame, board=BoardView(frame.board.size, frame.board.ground, lighting)))
    colours = pixels(image)[..., :3]
    assert colours[:, 7 * SCALE].any()
    assert not colours[:, 11 * SCALE :].any()
