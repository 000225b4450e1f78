"""What stops a browser from starting on a desktop. Scripts print the browsers' real errors to a real driver."""

import os
import shlex
from pathlib import Path

import pytest
from rig import autordle, configure

from autordle.bot.browser.discovery import Browser
from autordle.bot.browser.launch import command_line, options_for
from autordle.bot.browser.personal_profiles import refuse_personal_profile
from autordle.bot.browser.start_failures import failure_reason
from autordle.bot.core.errors import BrowserError

posix = pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script")

NO_SANDBOX = (
    "[2622:2622:0218/231001.262586:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! If you are running on "
    "Ubuntu 23.10+ or another Linux distro that has disabled unprivileged user namespaces with AppArmor, see the docs. "
    "If you want to live dangerously and need an immediate workaround, you can try using --no-sandbox."
)
NO_CGROUP = "/system.slice/cron.service is not a snap cgroup for tag snap.chromium.chromium"
NO_LIBRARY = "chrome: error while loading shared libraries: libnss3.so: cannot open shared object file"
PLAY = ["play", "wordle", "--local"]


def failing(home, words, **keys):
    """A browser that prints `words` and exits. It notes its arguments in the file `starts`."""
    script = home / "chromium"
    script.write_text(f'#!/bin/sh\necho "$@" >> {home}/starts\necho {shlex.quote(words)} >&2\nexit 1\n')
    script.chmod(0o755)
    configure(browser={"name": "chromium", "binary": str(script), **keys})
    return script


@pytest.fixture
def person(home, monkeypatch):
    """Point the home folder and the browsers' settings folders at a temporary folder, and return it."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home / "me"))
    monkeypatch.setenv("LOCALAPPDATA", str(home / "me/Local"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "me/settings"))
    return home / "me"


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("Local/Google/Chrome/User Data", "Chrome"),
        ("local/google/chrome sxs/user data/Profile 1", "Chrome"),
        ("Local/Chromium/User Data", "Chromium"),
        ("Local/Microsoft/Edge/User Data/Default", "Edge"),
        ("Library/Application Support/Google/Chrome", "Chrome"),
        ("Library/Application Support/Chromium/Default", "Chromium"),
        ("Library/Application Support/Microsoft Edge", "Edge"),
        (".config/other/../google-chrome", "Chrome"),
        (".config/microsoft-edge-beta", "Edge"),
        ("settings/chromium", "Chromium"),
        ("snap/chromium/common/chromium/Default", "Chromium"),
        (".var/app/com.google.Chrome/config/google-chrome", "Chrome"),
    ],
)
def test_everyday_folders_are_known(person, folder, name):
    with pytest.raises(BrowserError, match=f"your everyday {name},.*`autordle login`"):
        refuse_personal_profile(person / folder)


@posix
def test_a_link_leads_to_an_everyday_folder_and_a_like_name_does_not(person):
    (person / ".config/chromium").mkdir(parents=True)
    (person / "link").symlink_to(person / ".config/chromium")
    with pytest.raises(BrowserError, match="everyday"):
        refuse_personal_profile(person / "link/Default")
    for folder in (".config/chromium-bot", "snap/chromium/common/autordle/chromium", "chromium"):
        refuse_personal_profile(person / folder)


@posix
def test_nothing_is_written_to_an_everyday_folder(home, person):
    (folder := person / ".config/google-chrome").mkdir(parents=True)
    failing(home, "", profile=str(folder / "Default"))
    for command in (PLAY, [*PLAY, "--profile", str(folder)], ["login"]):
        autordle(*command, env={"DISPLAY": ":99"}).fails(3, "everyday Chrome", "`autordle login`")
    assert not list(folder.iterdir())
    assert not (home / "starts").exists()


@posix
@pytest.mark.own_browser
@pytest.mark.parametrize("command", [PLAY, ["login"]])
@pytest.mark.parametrize(
    ("printed", "said"), [(NO_SANDBOX, "AppArmor; install"), (NO_CGROUP, "under cron; run"), (NO_LIBRARY, NO_LIBRARY)]
)
def test_the_browser_says_why_it_stopped(home, monkeypatch, command, printed, said):
    script = failing(home, printed)
    script.write_text(script.read_text().replace("\n", '\n[ "$1" = --version ] && exit\n', 1))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    run = autordle(*command, env={"DISPLAY": ":99"})
    run.fails(3, said)
    assert "--no-sandbox" not in run.err + (home / "starts").read_text()


@posix
def test_a_snap_under_cron_is_not_taken_for_a_bad_driver(home):
    failing(home, NO_CGROUP, driver=str(home / "chromium"))
    autordle(*PLAY).fails(3, "is a snap", "systemd timer")
    run = autordle("doctor")
    assert "is a snap" in " ".join(run.out.split())


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        ("Starting ChromeDriver 140.0 on port 1\nChromeDriver was started successfully on port 1.\n", ""),
        ("[1:1:0101/1.1:FATAL:a.cc(1)] No memory.\n#0 0x55 base::debug\nAborted\n", "No memory"),
        ("[1:1:0101/1.1:ERROR:a.cc:1] Missing X server\n[0101/1.1:ERROR:crashpad/a.cc:1] open\n", "Missing X server"),
        (
            "[1:1:0101/1.1:ERROR:x11.cc:257] Missing X server\n[1:1:0101/1.2:ERROR:env.cc:253] Exiting.\n"
            "[1:3:0101/1.3:ERROR:dbus/bus.cc:406] Failed to connect to the bus\n"
            "[2:2:0100/0.1:ERROR:content/zygote/zygote_linux.cc:662] write: Broken pipe (32)\n",
            "Missing X server. Exiting",
        ),
        ("Error: no DISPLAY\n17\tgeckodriver::browser\tINFO\tBrowser stopped\n", "Error: no DISPLAY"),
    ],
)
def test_the_failure_reason_is_picked_from_the_noise(printed, words):
    assert failure_reason(printed) == words


def test_the_failure_reason_is_short_and_has_no_terminal_escapes():
    words = failure_reason("\x1b[2J" + "a" * 5000)
    assert "\x1b" not in words
    assert len(words) == 300


@pytest.mark.parametrize("name", ["chrome", "chromium", "edge", "firefox"])
@pytest.mark.parametrize("user", [0, 1000, None])
def test_only_root_goes_without_the_sandbox(home, monkeypatch, name, user):
    browser, config = Browser(name, Path(name)), configure(browser={"arguments": []})
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    if user is None:  # as on Windows
        monkeypatch.delattr(os, "geteuid")
    driven = options_for(browser, config, home, headless=True, offline=True).arguments
    for arguments in (driven, command_line(browser, config, home)):
        switches = [argument for argument in arguments if "sandbox" in argument]
        assert switches == (["--no-sandbox"] if user == 0 and name != "firefox" else [])
