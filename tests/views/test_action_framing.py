"""The camera holds the fight, or the party and its room, and otherwise keeps still."""

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.moves import ToggleDoor
from battleboard.views.action_framing import ActionFraming
from battleboard.views.known_room import known_room
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import DOOR, party, rooms, seen_by_players


def frames(bout, *changes):
    framing, shown = ActionFraming(), [None]
    for change in (lambda: None, *changes):
        change()
        framing.follow(seen_by_players(bout))
        shown.append(framing.frame(1.3, (8, 26), shown[-1]))
    return shown[1:]


def holds(box, creature):
    return (
        box[0] + 0.5 < creature.centre[0] < box[2] - 0.5 and box[1] + 0.5 < creature.centre[1] < box[3] - 0.5
    )


def test_the_room_ends_at_its_door_even_when_the_party_sees_through_it():
    bout = party(terrain=rooms(darkness=False)).move("Mira", (7, 3)).do(ToggleDoor(DOOR))
    board = seen_by_players(bout).board
    assert board.known[2] > 17
    assert known_room(board, [(7, 3), (5, 6)]) == (1, 1, 8, 8)


def test_a_fight_fills_the_frame_however_much_else_is_in_sight():
    bout = Bout("thac0", hero(at=(30, 20)), foe(at=(36, 24)), size=(80, 60)).start()
    (box,) = frames(bout)
    assert holds(box, bout["Mira"]) and holds(box, bout["Goblin"])
    assert box[3] - box[1] < 10


def test_steps_within_a_room_do_not_move_it():
    bout = party(terrain=rooms(darkness=False))
    walk = [lambda to=to: bout.move("Mira", to) for to in [(4, 4), (5, 4), (6, 4), (6, 5), (3, 3), (2, 6)]]
    assert len(set(frames(bout, *walk))) == 1


def test_a_long_walk_moves_it_now_and_then_and_a_split_party_is_followed():
    bout = Bout("thac0", hero("Pip", (3, 22)), hero(at=(3, 20)), size=(80, 40))
    shown = frames(bout, *(lambda x=x: bout.move("Mira", (x, 20)) for x in range(4, 40)))
    assert holds(shown[-1], bout["Mira"])
    assert len(set(shown)) < len(shown) / 2


def test_it_stays_on_a_distant_foe_that_has_just_fallen():
    bout = Bout("thac0", hero(), foe(), foe("Archer", (24, 2), hp=2), size=(40, 12)).start()
    before, after = frames(bout, lambda: bout.do(AdjustHealth(bout.ids("Archer"), -9)))
    assert before == after != frames(bout)[0]
