"""Nobody else gets in, and the command says where the page is."""

import http.client
import os
import re
import signal
import socket
import stat
import tempfile
import webbrowser
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from rig import autordle, eventually, finish, start
from web_rig import Page, png, rows_of

from autordle.bot.web import network
from autordle.bot.web.network import LOOPBACK
from autordle.bot.web.routes import Site
from autordle.bot.web.server import Server
from autordle.bot.web.tokens import save_token, stored_token, token_file

ROUTES = [
    (method, route.path.replace("{name}", "app.css").replace("{path:path}", "wordle/"))
    for route in Site(None).routes()
    for method in route.methods - {"HEAD"}
]
CHANGES = [path for method, path in ROUTES if method == "POST"]
WON = rows_of("wordle", "crane,vivid")


def stored():
    return autordle("stats", "--all", "--json").json["games"]


@pytest.mark.parametrize(
    ("query", "cookie"), [("", None), ("?token=", ""), ("?token=" + "0" * 48, "0" * 64), ("?token=%C3%A9", "é")]
)
def test_a_missing_or_wrong_token_is_refused_at_every_address(page, query, cookie):
    [name] = page.cookies.keys()
    page.cookies.clear()
    headers = {} if cookie is None else {"Cookie": f"{name}={cookie}"}
    for method, path in ROUTES:
        response = page.request(method, path + query, headers=headers, json={"rows": WON})
        assert response.status_code == 403, path
        assert "no valid token" in response.text
        assert "Set-Cookie" not in response.headers
    assert stored() == []


def test_the_token_is_exchanged_for_a_cookie_that_scripts_cannot_read(page):
    cookie = page.seen[0].headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite" in cookie
    assert stored_token() not in cookie + page.seen[0].text
    assert page.get("/history").ok


@pytest.mark.parametrize("host", ["example.org", "example.org:{}", "127.0.0.1.example.org:{}", "127.0.0.1:1", ""])
def test_a_foreign_host_is_refused_even_with_the_token(app, page, host):
    response = page.get(app.address(LOOPBACK), headers={"Host": host.format(urlsplit(page.base).port)})
    assert response.status_code == 403
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": None},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=str,
)
def test_a_change_must_come_from_the_page_itself(page, headers):
    assert [path for path in CHANGES if page.post(path, headers=headers, json={"rows": WON}).status_code != 403] == []
    assert stored() == []


def test_another_site_may_link_to_the_page_but_not_read_or_frame_it(page):
    assert page.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).ok
    assert page.get("/", headers={"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}).status_code == 403
    assert page.get("/standings", headers={"Origin": "http://example.org"}).status_code == 403
    assert "frame-ancestors 'none'" in page.get("/").headers["Content-Security-Policy"]


def test_no_change_is_made_by_following_a_link(page):
    assert [path for path in CHANGES if page.get(path).status_code != 404] == []


@pytest.mark.parametrize(("path", "size"), [("/pictures", 26_000_000), ("/import", 1_001_000_000), ("/enter", 300_000)])
def test_an_oversized_upload_is_refused_before_it_is_sent(page, path, size):
    connection = http.client.HTTPConnection(urlsplit(page.base).netloc, timeout=60)
    cookie = "; ".join(map("=".join, page.cookies.items()))
    form = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": size}
    connection.request("POST", path, headers={"Cookie": cookie, "Origin": page.base, **form})
    assert connection.getresponse().status == 413
    connection.close()


def test_an_upload_that_hides_its_size_is_refused_too(page):
    start = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.png"\r\n\r\n'
    chunks = iter([start, *[bytes(1_000_000)] * 26])
    response = page.post("/pictures", data=chunks, headers={"Content-Type": "multipart/form-data; boundary=x"})
    assert response.status_code == 413


def test_uploads_are_not_kept(page, home, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert page.upload("/pictures", ("a.png", png("wordle", "crane") + bytes(2_000_000))).ok
    chat = "[22/12/2024, 07:41:03] Ann: Wordle 1,282 3/6\n" + "[22/12/2024, 07:42:00] Ann: private\n" * 40_000
    assert page.upload("/import", ("chat.txt", chat)).ok
    assert [*tmp_path.iterdir()] == []
    assert not any(str(tmp_path) in file.path for file in psutil.Process().open_files())
    assert not [file for file in home.rglob("*") if file.is_file() and re.search(b"private|PNG", file.read_bytes())]


def test_no_request_names_a_file_or_a_strategy(page, home):
    (home / "mine.py").write_text(f"open({str(home / 'ran')!r}, 'w')")
    (home / "chat.txt").write_text("Wordle 1,282 3/6")
    assert page.ask("/enter", rows=WON[:1], hint=1, strategy=f"{home}/mine.py:play", config=str(home / "mine.py"))
    assert not (home / "ran").exists()
    assert page.post("/import", data={"files": str(home / "chat.txt")}).status_code == 400
    assert page.upload("/import", (str(home / "chat.txt"), "no result")).status_code == 400
    assert page.post("/runs/start", json={"game": "--url=http://127.0.0.1:9"}).status_code == 400
    for path in ("/assets/..%2F..%2Fapp.py", "/assets/layout.html", "/pages/..%2Fserver.py", f"/{token_file()}"):
        assert page.get(path).status_code == 404


def test_the_token_lasts_until_it_is_renewed(app, page):
    old = stored_token()
    assert save_token(renew=False) == old
    assert page.get("/").ok
    assert save_token(renew=True) != old
    assert page.get("/").status_code == 403
    assert page.get(app.address(LOOPBACK)).status_code == 403
    assert page.get(f"/?token={stored_token()}").ok


@pytest.mark.parametrize("content", [b"", b"abcd", b"\xff" * 48])
def test_a_damaged_token_file_lets_nobody_in_and_is_replaced(page, content):
    token_file().write_bytes(content)
    assert page.get(f"/?token={content.decode(errors='ignore')}").status_code == 403
    assert len(save_token(renew=False)) == 48


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_user_can_read_the_token():
    save_token(renew=False)
    token_file().chmod(0o644)
    save_token(renew=False)
    assert stat.S_IMODE(token_file().stat().st_mode) == 0o600


@pytest.fixture
def serving(monkeypatch):
    """Runs the command, and calls a function with the server in place of serving."""

    def run(*flags, then=lambda _: None):
        monkeypatch.setattr(Server, "serve_until_stopped", then)
        return autordle("app", *flags)

    return run


def test_the_browser_is_opened_with_a_ticket_that_works_once(app, page, serving, monkeypatch):
    page.cookies.clear()
    assert page.get(app.address(LOOPBACK, once=True)).ok
    page.cookies.clear()
    assert page.get(app.address(LOOPBACK, once=True)).status_code == 403
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    run = serving("--port", 0, then=lambda _: eventually(lambda: opened))
    assert opened[0].startswith(run.out.partition("token=")[0])
    assert stored_token() not in opened[0]


def test_a_port_that_was_asked_for_must_be_free_and_the_usual_one_need_not(serving, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        serving("--no-open", "--port", port).fails(2, f"Port {port}", "in use", "--port")
        monkeypatch.setattr(network, "USUAL_PORT", port)
        assert urlsplit(serving("--no-open").out.split()[0]).port != port


def test_a_faulty_config_is_refused_at_the_start(serving, saved):
    serving("--no-open", "--port", 0, "--config", saved("gmaes: []", name="config.yaml")).fails(2, "gmaes")


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux has a second loopback address")
def test_phone_adds_the_home_address_with_its_code_and_a_warning(serving, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", lambda: ["127.0.0.2"])
    bound = []

    def note(_):
        bound[:] = sorted(one.laddr.ip for one in psutil.Process().net_connections() if one.status == "LISTEN")

    plain = serving("--no-open", "--port", 0, then=note).out
    assert set(bound) == {LOOPBACK}
    assert "encrypted" not in plain
    out = serving("--no-open", "--port", 0, "--phone", "--new-token", then=note).out
    assert set(bound) == {LOOPBACK, "127.0.0.2"}
    assert "not encrypted" in out
    assert stored_token() not in plain
    address = out.split()[0].replace(LOOPBACK, "127.0.0.2")
    lines = [line for line in out.splitlines() if "█" in line]
    drawn = [[mark not in light for mark in line] for line in lines for light in ("█▀", "█▄")]
    assert drawn[:-1] == [[*map(bool, row)] for row in segno.make(address, error="l").matrix_iter(border=2)]


@pytest.mark.parametrize(
    ("addresses", "expected"),
    [
        (["172.17.0.1", "10.8.0.5", "192.168.56.1", "192.168.1.20"], ["192.168.1.20", "10.8.0.5", "192.168.56.1"]),
        (["127.0.0.1", "169.254.3.4", "8.8.4.4", "10.0.0.7"], ["10.0.0.7"]),
    ],
)
def test_only_private_addresses_are_offered_and_the_likeliest_first(monkeypatch, addresses, expected):
    adapters = {one: [SimpleNamespace(family=socket.AF_INET, address=one)] for one in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {one: SimpleNamespace(isup="172" not in one) for one in adapters}
    )
    assert network.home_addresses() == expected


def test_phone_needs_a_home_network(serving, monkeypatch):
    monkeypatch.setattr(psutil, "net_if_addrs", dict)
    serving("--no-open", "--phone").fails(2, "no home network")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_the_command_prints_the_address_first_and_ends_quietly_on_ctrl_c():
    process = start("app", "--no-open", "--port", 0)
    address = process.stdout.readline().strip()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{48}", address)
    with Page(address) as page:
        assert page.get("/").ok
        process.send_signal(signal.SIGINT)
        run = finish(process)
    assert run.code == 0
    assert run.err == ""
