"""Games in a publisher's frame, and under its consent dialog."""

from urllib.parse import urlencode

import pytest
from rig import assert_true_boards, autordle, configure, eventually, page

from autordle.bot import Bot
from autordle.bot.browser.tab import Tab
from autordle.bot.events import Notice
from autordle.bot.page.driver import ENTER, ClickRules, Way
from autordle.bot.page.live.documents import Documents
from autordle.bot.page.live.eyes import LiveEyes
from autordle.bot.page.live.keys import LiveKeys
from autordle.bot.page.live.mouse import LiveMouse
from autordle.bot.page.live.screen import LiveScreen
from autordle.bot.page.look import Dismissal
from autordle.configs.loader import load_config
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")


class Visit(Documents):
    """A driver on the publisher's page, for which two seconds pass with each step."""

    def __init__(self, browser, pages):
        super().__init__(Tab(browser), self.now)
        self.eyes, self.keys, self.mouse, self.screen = (
            LiveEyes(self),
            LiveKeys(self),
            LiveMouse(self),
            LiveScreen(self),
        )
        self.pages, self.time, self.site = pages, 0, load_config().site("other")
        self.mouse.set_rules(ClickRules(vendors=self.site.consent_dialogs))

    def now(self):
        return self.time

    def address(self, **query):
        return f"{self.pages}wrap.html?{urlencode(query)}"

    def in_page(self, script, *arguments):
        self.tab.switch(())
        return self.tab.run(script, *arguments)

    def glance(self):
        return self.eyes.look(self.site, self.site.layouts, 1)

    def decide(self, wall, *, accept=False, steps=8, rules=()):
        self.open(self.address(wall=wall))
        for _ in range(steps):
            self.time += 2
            for selector in rules:
                self.mouse.click(selector)
            tried = self.mouse.dismiss(accept=accept)
            if tried.must_consent:
                return "must consent"
            if tried.clicked == "manage preferences":
                assert not self.glance().offered  # No rule for a "Close" button gets in between.
            if tried.clicked in ("fertig", "save choices", "accept", "ok", "gut", "ohne"):
                return ", ".join(eventually(lambda: self.in_page("return decisions"), 5))
        return ", ".join(self.in_page("return decisions")) or None


@pytest.fixture
def visit(chromium, pages):
    with chromium.lent() as browser:
        yield Visit(browser, pages)


def test_consent_is_refused_in_the_preferences_even_where_accepting_is_allowed(visit):
    for wall in ("onetrust", "sourcepoint", "fides", "quantcast", "google", "unknown"):
        assert visit.decide(wall, accept=True) == "refused", wall


@pytest.mark.parametrize("wall", ["fides-ok", "didomi", "didomi-link", "personalize", "learn-more", "wordless"])
def test_no_rule_of_a_site_gets_in_before_the_refusal(visit, wall):
    rules = [f"[data-does={does}]" for does in ("acknowledge", "accept", "close")] + ["button[data-does=save]"]
    assert visit.decide(wall, rules=rules) == "refused"


def test_a_notice_is_acknowledged_only_if_it_offers_no_choice(visit):
    assert visit.decide("only-notice") == visit.decide("fides-notice") == "acknowledged"
    for wall in ("only-accept", "ok-agrees", "ok-or-pay"):
        assert visit.decide(wall, rules=["[data-does=accept], [data-does=acknowledge]"]) == "must consent", wall
    assert visit.decide("ok-agrees", accept=True) == "acknowledged"


def test_only_a_wall_with_no_way_to_refuse_needs_consent(visit):
    assert visit.decide("accept-or-pay") == visit.decide("jammed") == "must consent"
    assert visit.decide("accept-or-pay", accept=True) == "accepted"
    assert visit.decide("loading", accept=True, steps=5) is None
    assert visit.decide("bar", accept=True, steps=3) is None
    look = visit.glance()
    assert not (look.seen or look.covered)


def test_a_nested_frame_is_found_again_and_evidence_holds_its_host_and_the_wall(visit, server):
    game = page(server, "quordle")
    visit.open(visit.address(game=visit.address(game=game), wall="accept-or-pay"))
    layouts = load_config().site("quordle").layouts

    def look():
        visit.time += 1
        return visit.eyes.look(visit.site.model_copy(update={"overlays": {}}), layouts, 4)

    host = game.split("/")[2]
    assert visit.enter_frame() == host
    assert eventually(lambda: look().boards, 10)
    assert look().covered

    facts, files = visit.screen.evidence()
    assert facts["frame"].endswith(f" > {host}")
    assert b"Reject and subscribe" in files["obstacle.html"]
    assert b"quordle-box" in files["board.html"]

    # A wall that holds on to the focus gets no key.
    visit.in_page("document.querySelector('#game').inert = true; document.querySelector('button').focus()")
    for way in (Way.KEYS, Way.REAL_KEYS):
        visit.keys.press(ENTER, way, fields=True)
    assert visit.in_page("return decisions") == []

    visit.in_page("document.querySelector('#user-consent').parentElement.remove(); game.inert = false")
    for change in (lambda: visit.in_page("game.replaceWith(game.cloneNode())"), visit.reload):
        change()
        assert eventually(lambda: look().boards, 10)
    assert [visit.enter_frame() for _ in range(4)][-1] is None  # The advertisements get no turn.


def test_a_screenshot_keeps_the_wall_and_tiles_that_are_fields(visit):
    visit.open(visit.address(wall="unknown"))
    visit.in_page("document.body.insertAdjacentHTML('afterbegin', '<input maxlength=1>'.repeat(30) + '<input id=me>')")
    visit.call("obstacles")
    visit.call("mask", on=True)
    assert visit.in_page("return [...document.querySelectorAll('[style*=opacity]')].map((at) => at.id)") == ["me"]


def test_a_game_is_played_in_a_frame_of_another_origin_under_a_wall(server, pages):
    query = urlencode({"game": page(server, "wordle"), "wall": "fides"})
    run = autordle("play", "wordle", "--url", f"{pages}wrap.html?{query}", "--json")
    assert_true_boards(run.json, "metal")


def walled(site, *, visible):
    """A fake page under a wall that goes only if it is accepted."""
    fake = site(rules_for("octordle"), faults=["stubborn"], visible=visible)

    def dismiss(accept):
        if accept:
            fake.dialogs.clear()
        return Dismissal(must_consent=bool(fake.dialogs))

    fake.dismiss = dismiss
    return fake


def test_a_headless_run_exits_4_unless_consent_is_given(site):
    walled(site, visible=False)
    autordle("play", "octordle").fails(4, "no way to refuse")
    walled(site, visible=False)
    configure(consent="accept")
    assert autordle("play", "octordle", "--json").json["won"]


def test_a_visible_run_leaves_consent_to_the_person(site):
    fake, asked = walled(site, visible=True), []

    def person(event):
        if isinstance(event, Notice):
            asked.append(event.text)
            fake.later(100, fake.dialogs.clear)

    assert Bot(on_event=person).play("octordle").won
    assert ["please decide" in text for text in asked] == [True]
