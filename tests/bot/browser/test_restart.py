"""A session starts a new browser when the old one, or its driver, has been killed."""

import os
from contextlib import closing

import psutil
import pytest
from rig import configure

from autordle.bot.browser.processes import is_alive, uses_profile, wait_for
from autordle.bot.page.driver import Address
from autordle.bot.play.session import Session


@pytest.mark.own_browser
@pytest.mark.skipif(os.name == "nt", reason="Chromium keeps no SingletonLock there")
def test_a_killed_browser_or_driver_is_replaced_on_the_same_profile(home):
    profile, address = home / "lasting", Address("about:blank", local=True)

    def browser():
        (found,) = [process for process in psutil.process_iter() if uses_profile(process, str(profile))]
        return found

    with closing(Session(configure(browser={"profile": str(profile)}), print)) as session:
        session.page(address)
        for victim in ("browser", "driver"):
            old = {"browser": browser(), "driver": browser().parent()}
            assert "driver" in old["driver"].name()
            old[victim].kill()
            assert not wait_for([old[victim]], 10)
            assert (profile / "SingletonLock").is_symlink()
            session.page(address)
            assert not any(map(is_alive, old.values()))
            last = browser()
    assert not is_alive(last)
