"""Checking a party file, and making a company of it."""

from pathlib import Path

from msgspec.structs import replace

from crawler.content.adventure import Adventure
from crawler.content.items import COPPER_A_SILVER
from crawler.core.clock import DAY
from crawler.core.errors import InputError
from crawler.core.phrase import say
from crawler.engine.model.company import Company
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets, references
from crawler.loading.faults import Fault, Key
from crawler.loading.toml_file import TomlFile
from crawler.rules.registry import DEFAULT
from crawler.session import luggage
from crawler.session.party_files.format import FORMAT, PartyFile
from crawler.session.party_files.members import Problem, SheetReader, Vocabulary
from crawler.session.session import BAD_STATE_ERRORS, choose_options
from crawler.text.catalogue import reason, t

MOST_FAULTS_TOLD = 20


def rules_of(path: Path) -> str | None:
    """The rule set that a file names, if it does."""
    file = TomlFile.read(path)
    named = file.data.get("rules")
    if not isinstance(named, str) or not named.strip() or "state" in file.data:
        return None
    try:
        assets.check_rules_id(named.strip().lower())
    except InputError as fault:
        _refuse([file.fault(("rules",), str(fault))])
    return named.strip().lower()


def read(path: Path, adventure: Adventure, rules_id: str = DEFAULT) -> Company:
    """The company, ready for this adventure. Raises `InputError` with each fault's file and line."""
    file = TomlFile.read(path)
    party_file = _decode(file)
    if party_file.rules and party_file.rules.strip().lower() != rules_id:
        raise InputError(t("party_file.other_rules", path=str(path), saved=party_file.rules, wanted=rules_id))
    name = luggage.name_of(adventure)
    try:
        reader = SheetReader(_rules_for(party_file, adventure, rules_id))
        company = _company(reader, party_file)
    except BAD_STATE_ERRORS as fault:
        why = t("party_file.bad_carried", why=reason(fault))
        raise InputError(str(file.fault(("carried",), why))) from None
    if reader.problems:
        _refuse([_fault(file, party_file, problem) for problem in reader.problems])
    luggage.unpack(company, rules_id, adventure, name)
    return company


def _rules_for(party_file: PartyFile, adventure: Adventure, rules_id: str) -> RuleSet:
    """A file may name what the adventure defines, but a shipped id always means the shipped thing."""
    rules = luggage.rule_set(rules_id, adventure, party_file.carried)
    rules.things = rules.things.plus(assets.rule_set(rules_id).things)
    rules.options = choose_options(rules_id, {})
    return rules


def _decode(file: TomlFile) -> PartyFile:
    if "state" in file.data and "history" in file.data:
        _refuse([file.fault((), t("party_file.a_save"))])
    version = file.data.get("format")
    if isinstance(version, int) and version > FORMAT:
        _refuse([file.fault(("format",), t("party_file.newer", n=version))])
    party_file = file.decode_past_faults(PartyFile, file.data)
    if file.faults or not party_file:
        _refuse(file.faults)
    assert party_file
    return party_file


def _refuse(faults: list[Fault]) -> None:
    in_order = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
    raise InputError("\n".join(map(str, in_order[:MOST_FAULTS_TOLD])))


def _fault(file: TomlFile, party_file: PartyFile, problem: Problem) -> Fault:
    message = t("party_file.waivable", fault=problem.message) if problem.can_be_waived else problem.message
    match problem.key:
        case ("members", int(index), *_) if party_file.members[index].name.strip():
            message = t("party_file.member", name=party_file.members[index].name, fault=message)
    return file.fault(problem.key, message)


def _company(reader: SheetReader, file: PartyFile) -> Company:
    rules = reader.rules
    for key, message in references.resolve(file.carried.things, rules, None):
        reader.complain(("carried", "things", *key), message)
    if len(file.members) > rules.tuning.largest_company:
        reader.complain(
            ("members",), say("party_file.too_many", n=len(file.members), most=rules.tuning.largest_company)
        )
    if reader.problems:
        return Company()
    party = [reader.member(member, ("members", n)) for n, member in enumerate(file.members)]
    animals = Vocabulary({name: animal.name for name, animal in rules.tuning.wilds.animals.items()})
    monsters = reader.named("monsters")
    company = Company(
        party=[who for who in party if who],
        clock=file.clock,
        bank=round(file.funds * COPPER_A_SILVER),
        strongbox=reader.gear(file.strongbox, ("strongbox",)),
        staff=[replace(each, role=reader.role(each.role, ("staff", n))) for n, each in enumerate(file.staff)],
        paid_day=file.clock // DAY if file.paid_day is None else file.paid_day,
        invented=reader.ids_of(file.invented, reader.named("spells"), ("invented",), "invented"),
        animals=reader.ids_of(file.animals, animals, ("animals",), "animals"),
        baggage=reader.gear(file.baggage, ("baggage",)),
        lore=reader.by_ids(file.bestiary, monsters, ("bestiary",), "bestiary"),
        slain=reader.by_ids(file.slain, monsters, ("slain",), "slain"),
        drill=file.drill,
        foe_xp=file.foe_xp,
        deed_xp=file.deed_xp,
        luggage=file.carried,
    )
    if not reader.problems:
        _check_roll(reader, company)
    return company


def _check_roll(reader: SheetReader, company: Company) -> None:
    """The members must make a company: someone to lead it, and no id or employer in doubt."""
    conditions = reader.rules.things.conditions
    able = [
        who for who in company.party if not any(conditions[each.kind].helpless for each in who.conditions)
    ]
    if not any(who.hp > 0 and not who.service for who in able):
        reader.complain(("members",), say("party_file.no_adventurer"))
    member_ids = [who.id for who in company.party]
    taken: set[int] = set()
    for n, who in enumerate(company.party):
        key: Key = ("members", n)
        for number in filter(None, (who.id, *(item.id for item in who.items))):
            if number in taken:
                reader.complain((*key, "id"), say("party_file.same_id", id=number))
            taken.add(number)
        if who.service and who.service.employer and who.service.employer not in member_ids:
            reader.complain((*key, "retainer"), say("party_file.no_employer", id=who.service.employer))
    for item in (*company.strongbox, *company.baggage):
        item.id = 0
