"""The party's orders and roles, as the screen and line-by-line play show them."""

from msgspec import Struct

from crawler.engine.combat import forming_up, roles
from crawler.engine.game import Option, Request
from crawler.engine.scene import Scene
from crawler.session.session import Session
from crawler.text.catalogue import t

BY_HAND = ("until", "select")
"""The verbs that lead to another member's move. Each rule set has one of them."""


class RoleSetting(Struct, frozen=True):
    name: str
    meaning: str
    is_usual: bool
    """It is the one that suits their class and gear."""
    change: Request | None
    """Moves them on to the next role. None for someone who takes no orders."""


class DrillSetting(Struct, frozen=True):
    name: str
    meaning: str
    change: Request
    """Moves on to the next drill."""


def drill_of(session: Session) -> DrillSetting:
    drills = forming_up.DRILLS
    drill = session.ctx.state.drill
    return DrillSetting(
        name=t(f"drill.{drill}"),
        meaning=t(f"drill_detail.{drill}", feet=session.ctx.tuning.orders.form_up_feet),
        change={"do": "drill", "plan": drills[(drills.index(drill) + 1) % len(drills)]},
    )


def role_of(session: Session, member_id: int) -> RoleSetting:
    ctx = session.ctx
    who = ctx.creature(member_id)
    role = roles.role_of(ctx, who)
    usual = roles.usual_role(ctx, who)
    following = roles.ROLES[(roles.ROLES.index(role) + 1) % len(roles.ROLES)]
    change = {"do": "role", "who": who.id, "role": "usual" if following == usual else following}
    takes_orders = ctx.takes_orders(who) and not who.death
    return RoleSetting(
        name=t(f"battle_role.{role}"),
        meaning=t(f"role_detail.{role}"),
        is_usual=role == usual,
        change=change if takes_orders else None,
    )


def by_plan(session: Session) -> dict[str, list[Option]]:
    """The orders that can be given now. One that names a foe has a form for each."""
    plans: dict[str, list[Option]] = {}
    for option in session.options(verbs=["orders"]):
        plans.setdefault(option.command["plan"], []).append(option)
    if advice := advised(session):
        plans[advice.command["plan"]].sort(key=lambda option: option.command != advice.command)
    return plans


def advised(session: Session) -> Option | None:
    """The order that has been pointed out in this round, if it can still be given."""
    fight = session.ctx.state.fight
    if not fight or not fight.advice:
        return None
    reply = session.consider({"do": "orders", "plan": fight.advice.kind, "target": fight.advice.target})
    return reply if isinstance(reply, Option) else None


def way_to_move_of(session: Session, member_id: int) -> Request | None:
    """The command that leads to a member's move, if they have one still to come in this round."""
    commands = (option.command for option in session.options(verbs=BY_HAND))
    return next((command for command in commands if command["who"] == member_id), None)


def as_ordered(session: Session, scene: Scene, order: Option) -> Scene:
    """The scene with each member drawn where the order would put them."""
    posts = order.quote.posts
    now = {who.id: who.at for who in session.ctx.walkers if who.id in posts and who.at in scene.figures}
    figures = {at: figure for at, figure in scene.figures.items() if at not in now.values()}
    figures |= {posts[member]: scene.figures[at] for member, at in now.items()}
    return scene._replace(figures=figures, reach=frozenset())
