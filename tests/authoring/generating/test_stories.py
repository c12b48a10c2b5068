"""Stories: their errands, clues and endings in play, their blanks, and those of a pack."""

import pytest
import tomli_w
from msgspec.structs import replace

from crawler.authoring.checking import examine
from crawler.authoring.generating import generate
from crawler.authoring.generating.stories import plot
from crawler.authoring.generating.stories.sides import both_sides
from crawler.authoring.generating.stories.tables import shipped_stories
from crawler.authoring.generating.stories.telling import Telling, tell, with_blanks_filled
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import FOLDER
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content import effects as fx
from crawler.core.errors import InputError
from crawler.core.records import to_plain
from crawler.engine.encounters import factions
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import sentence
from tests.support.encounters import member
from tests.support.paths import ROOT
from tests.support.table import Table

STORIES = shipped_stories()
SEED_OF = {tell(Rng(seed)).id: seed for seed in range(60)}


def places(level):
    return list(level.legend.values())


def clues_on(level):
    choices = [choice for place in places(level) if place.feature for choice in place.feature.choices]
    flags = [each.flag for choice in choices for each in choice.effects if isinstance(each, fx.SetFlag)]
    return [flag for flag in flags if flag.startswith("story-clue")]


def take(table, words):
    """Takes the one option whose label has these words."""
    (option,) = [each for each in table.session.options() if words in sentence(each.quote.label)]
    table.do(option.command["do"], **{key: value for key, value in option.command.items() if key != "do"})


def labels(table):
    return " | ".join(sentence(each.quote.label) for each in table.session.options())


def test_there_are_twelve_and_the_seeds_find_them_all():
    assert len(STORIES) >= 12
    assert set(SEED_OF) == set(STORIES)


@pytest.mark.parametrize(("number", "name"), list(enumerate(STORIES)))
def test_a_story_fits_any_depth_and_party(number, name):
    levels = [1, 2, 1, 3, 1, 6][number % 6]
    made = generate(SEED_OF[name], levels, party_level=1 + number % 10, size="small")
    assert made.title in STORIES[name].titles
    assert all(clues_on(level) for level in made.levels)
    assert (
        sorted(flag for level in made.levels for flag in clues_on(level))
        == made.clues["story-verdict"].all_of
    )
    assert len([faction for faction in made.factions if faction.startswith(name)]) == 2
    assert examine(made) == []


def test_a_level_that_gets_no_clue_has_people_of_the_story_on_it():
    made = generate(1, 9, size="small")
    camp, picket, climax = (
        [lot.kind for place in places(level) for lot in fx.lots(place.monsters)]
        for level in made.levels
        if not clues_on(level)
    )
    for kinds in (camp, picket):
        assert any(made.monsters[kind].topics for kind in kinds if kind.endswith("-member"))
    assert any(kind.endswith("-guard") for kind in climax)


def test_no_story_room_has_the_name_of_another_room():
    others = [path for path in FOLDER.rglob("*.toml") if path.parent.name != "stories"]
    written = "".join(
        path.read_text(encoding="utf-8") for path in [*others, *(ROOT / "maps").rglob("*.toml")]
    )
    for story in STORIES.values():
        for room in (story.climax.room, *(side.camp for side in story.sides.values())):
            assert f'"{room.name}"' not in written


def test_blanks_follow_the_capitals_that_they_are_written_with():
    story = replace(STORIES["goat"], intro="{blamed}. {Blamed}. {BLAMED}.")
    chosen = dict.fromkeys(story.blanks, "the tinker")
    assert with_blanks_filled(story, chosen).intro == "the tinker. The tinker. THE TINKER."


def test_the_particulars_vary_with_the_seed():
    assert len({told.story.intro for seed in range(60) if (told := tell(Rng(seed))).id == "goat"}) > 1


def test_the_sides_grow_with_the_party():
    def leader(level):
        side, _ = both_sides(tell(Rng(1)), stocking_tables().danger(level, 0))
        return side.content().monsters[side.leader_id]

    assert leader(1).threat < leader(5).threat < leader(10).threat
    assert leader(1).most_attacks < leader(10).most_attacks


class Camp:
    """The party stands before one side's leader, who is alone."""

    def __init__(self, rules, flags=()):
        story = with_blanks_filled(STORIES["plague"], dict.fromkeys(STORIES["plague"].blanks, "Pell"))
        danger = stocking_tables().danger(1, 0)
        self.host, self.rival = both_sides(Telling("plague", "", story), danger)
        content = self.host.content().plus(self.rival.content())
        self.table = Table(
            "<@.M..\n......",
            rules=rules,
            party=[member(rules)],
            legend={"M": {"monsters": [self.host.leader_id]}},
            monsters=to_plain(content.monsters | {"plague-guard": plot.guard_kind(story, danger)}),
            factions=to_plain(content.factions),
            dice={"fight.surprise": [6, 6]},
        )
        self.table.state.flags = list(flags)

    def attitudes(self):
        ctx = self.table.ctx
        return [factions.stance_of(ctx, side.member_id) for side in (self.host, self.rival)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_errand_is_offered_and_cannot_be_reported_before_it_is_done(rules):
    camp = Camp(rules)
    take(camp.table, "for work")
    take(camp.table, "Agree")
    assert camp.host.agreed in camp.table.state.flags
    assert "Report" not in labels(camp.table)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_reported_errand_makes_a_friend_and_an_enemy_and_stands_the_guard_down(rules):
    camp = Camp(rules, ["plague-bridesmaids-agreed", "plague-bridesmaids-done"])
    take(camp.table, "Report")
    assert camp.attitudes() == ["helpful", "hostile"]
    assert factions.stance_of(camp.table.ctx, "plague-guard") == "indifferent"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_errand_can_be_sold_to_the_side_that_it_would_hurt(rules):
    camp = Camp(rules, ["plague-sextons-agreed"])
    take(camp.table, "Give away")
    assert camp.attitudes() == ["talkative", "unfriendly"]
    assert camp.rival.task().outcome(camp.table.state.flags) == "broken"


def test_the_favour_of_doors_opens_the_secret_and_the_locked_room():
    (level,) = generate(SEED_OF["plague"], 1, size="small").levels
    (trigger,) = [each for place in places(level) for each in place.triggers if "sextons" in each.flag]
    hidden, locked = (level.legend[each.place].door for each in trigger.effects[1:])
    assert hidden.secret and locked.locked


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_ending_shuts_out_the_others_and_remembers_whose_side_was_taken(rules):
    made = generate(SEED_OF["giant"], 1, size="small")
    (figure,) = [
        place.feature
        for place in places(made.levels[0])
        if place.feature and plot.ENDED in place.feature.after
    ]
    legend = {"F": {"feature": to_plain(figure)}}
    table = Table("<F.", rules=rules, party=[member(rules)], legend=legend, items=to_plain(made.items))
    table.state.flags = ["giant-wardens-rewarded"]
    take(table, "lower his arms")
    assert table.state.endings == ["Nothing Happens"]
    assert "hold back the sea" in table.text()
    assert "Shackle" not in labels(table)


def pack_with(tmp_path, **changes):
    path = tmp_path / "pack.toml"
    story = to_plain(STORIES["goat"]) | {"titles": ["Mine"]} | changes
    path.write_text(tomli_w.dumps({"stories": {"mine": story}}), encoding="utf-8")
    return adventures.load_packs([path])


def test_a_pack_adds_a_story_and_the_dungeon_does_not_carry_it(tmp_path):
    pack = pack_with(tmp_path)
    seed = next(seed for seed in range(99) if tell(Rng(seed), pack).id == "mine")
    made = generate(seed, 1, extra=pack, size="small")
    assert (made.title, made.stories) == ("Mine", {})


ENDING = {"label": "Go", "message": "You go.", "title": "Gone", "text": "Yes."}
UNKNOWN_GIFT = {"just": True, "effects": [{"do": "items", "items": ["moonbeam"]}]}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"sides": {}}, "exactly two"),
        ({"clues": []}, "at least 6"),
        ({"endings": [ENDING, ENDING]}, "exactly one"),
        ({"endings": [ENDING, ENDING | UNKNOWN_GIFT]}, "moonbeam"),
        ({"intro": "{nobody} came."}, "nobody"),
        ({"titles": ["{goat}"]}, "cannot have blanks"),
    ],
)
def test_a_faulty_story_is_refused_with_its_cause(tmp_path, changes, complaint):
    with pytest.raises(InputError, match=complaint):
        pack_with(tmp_path, **changes)
