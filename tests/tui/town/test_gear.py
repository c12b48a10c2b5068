"""Re-arming and setting out, by keys."""

from crawler.engine.items import inventory
from tests.support.town import NAMES, every_rule_set, in_town, kinds_of, member
from tests.support.virtual_terminal import run


@every_rule_set
def test_four_people_change_their_armour_in_twelve_keys(rules, deliberate_keys):
    table = in_town(rules, party=[member(rules, name, {"leather": 1}) for name in NAMES[:4]])

    async def script(terminal):
        await terminal.press("M", "right", "right", *"b1b2b3b4", "escape")
        assert "About town" in terminal.screen

    run(script, table)
    assert [[(item.kind, item.slot) for item in who.items] for who in table.party] == [
        [("chain", "worn")]
    ] * 4


def test_the_old_weapon_can_be_kept(deliberate_keys):
    table = in_town(party=[member("lotfp", items={"mace": 1})])

    async def script(terminal):
        await terminal.press("M", "right", "a", "o", "1")

    run(script, table)
    assert kinds_of(inventory.held(table.party[0])) == {"dagger": 1}
    assert inventory.find_kind(table.party, "mace")


@every_rule_set
def test_setting_out_names_what_is_lacking_and_enter_twice_mends_it(rules, deliberate_keys):
    table = in_town(rules, party=[member(rules, items={})])

    async def script(terminal):
        await terminal.press("d")
        assert all(words in terminal.screen for words in ("Nothing to strike", "No light", "No food", " sp"))
        await terminal.press("escape")
        assert table.view.mode == "home" and not table.party[0].items
        await terminal.press("d", "enter")
        assert not table.party[0].items and "Enter again to choose it" in terminal.screen
        await terminal.press("enter")
        assert table.view.mode == "explore" and table.item("tinderbox")

    run(script, table)


def test_a_row_warns_of_armour_that_would_slow_the_party(deliberate_keys):
    party = [member("lotfp", items={"shield": 1}), member("lotfp", "Bob", {})]
    table = in_town(party=party)

    async def script(terminal):
        await terminal.press("M", "right", "right", "b")
        ann, bob = (line for line in terminal.lines if "wears chain armour" in line)
        assert "speed 120 to 90 ft" in ann and "speed" not in bob

    run(script, table)
