"""Chats' exports: who wrote what."""

import io
import json
import zipfile

import pytest

from autordle.bot.inputs import chats
from autordle.bot.inputs.chats import Message, read_messages
from autordle.bot.inputs.share_text import parse_shares
from autordle.configs.errors import InputError

SHARE = "Wordle 1,282 2/6\n\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
IPHONE = "[22/12/2024, 07:41:03] "
ANDROID = "2/3/26, 9:05 AM - "


@pytest.fixture
def read(tmp_path):
    def read(content, name="chat.txt", encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return list(read_messages(tmp_path / name))

    return read


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str) else json.dumps(content))
    return path


@pytest.mark.parametrize(
    "stamp",
    [
        IPHONE,
        ANDROID,
        "\u200e[12/22/24, 7:41:03\u202fAM] ",
        "[2024-12-22 07:41:03] ",
        "[22.12.2024 klo 7.41.03] ",
        "[2024/12/22 下午7:41:03] ",
        "[07:41, 22/12/2024] ",
        "[12/22, 7:41 AM] ",
        "[22 Dec 2024, 07:41:03] ",
        "19.04.26, 07:41 - ",
        "22-12-2024 07:41 - ",
        "22/12/24, 7:41\u202fp.\xa0m. - ",
        "22/12/24 7:41 da manhã - ",
        "22.12.24 г., 7:41 ч. - ",  # noqa: RUF001
        "2024. 12. 22. 오후 7:41 - ",
        "2024年12月22日 7:41 - ",
        "2024-12-22, 07 h 41 - ",
        "22/12/24 07.41 - ",
        "\u200f٢٢\u200f/١٢\u200f/٢٠٢٤، ٧:٤١ ص - ",  # noqa: RUF001
    ],
)
def test_whatsapp_in_any_language(read, stamp):
    text = f"{stamp}Ann - work: {SHARE}\n{stamp}\u202a+44 7700 900123\u202c: at 7:41: yes\n{stamp}~\u202fBo :): hm\n"
    assert read(text) == [("Ann - work", SHARE), ("+44 7700 900123", "at 7:41: yes"), ("Bo :)", "hm")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(read, encoding):
    assert read(f"{ANDROID}Zoë: {SHARE}".replace("\n", "\r\n"), encoding=encoding) == [("Zoë", SHARE)]
    assert read({"messages": [{"from": "Zoë", "text": SHARE}]}, encoding=encoding) == [("Zoë", SHARE)]


@pytest.mark.parametrize("name", ['Robert "Bob" Li', "Bo 6'2\"", '=HYPERLINK("a:b","c")', "<b>@everyone</b>", "2024"])
def test_an_odd_name_is_kept_as_it_is(read, name):
    assert read(f"{IPHONE}{name}: a: b\n{ANDROID}{name}: c") == [(name, "a: b"), (name, "c")]


def test_whatsapps_notices_and_quotations_are_nobodys_result(read):
    messages = read(
        f'{ANDROID}Ann changed the subject to "Best: Wordle 1,282 2/6"\n'
        f"{ANDROID}Ann changed the group description\n{SHARE}\n"
        f"{IPHONE}Ann: \u200eAnn changed the group name to “Wordle 1,282 2/6”\n"
        f"{IPHONE}Bo: > Wordle 1,282 2/6\nwow\n"
        f"\u200e{IPHONE}Cy: \u200e<attached: 1.jpg>\n{SHARE}\n"
        f"{IPHONE}Di: \u200e{SHARE}\n"
    )
    assert [message.sender for message in messages if parse_shares(message.text)] == ["Cy", "Di"]


def test_pasted_text_has_no_sender_and_a_long_one_loses_nothing(read):
    assert read(SHARE) == [Message(None, SHARE)]
    assert read("") == []
    stream = io.BytesIO((f"{SHARE}\n" * 5000).encode())
    assert [share for message in read_messages(stream) for share in parse_shares(message.text)] == parse_shares(
        SHARE
    ) * 5000


def test_messages_copied_from_telegram_or_exported_as_text_from_discord(read):
    assert read(f"Ann, [22.12.2024 07:41]\n{SHARE}\n\nBo, [22.12.2024 07:42]\nhm") == [("Ann", SHARE), ("Bo", "hm")]
    assert read(f"[12/22/2024 7:41 AM] ann\n{SHARE}") == [("ann", SHARE)]


def test_telegram(read):
    ann = {"type": "message", "from": "Ann", "from_id": "user1"}
    messages = [
        {"type": "service", "actor": "Ann", "text": SHARE},
        ann | {"text": ["Wordle 1,282 2", {"type": "bot_command", "text": "/6"}]},
        ann | {"text": SHARE, "forwarded_from": None},
        ann | {"text": [{"type": "blockquote", "text": SHARE}, "wow"]},
        ann | {"text": "me too", "from_id": "user2"},
        ann | {"text": "gone", "from": None, "from_id": "user3"},
    ]
    wanted = [("Ann", "Wordle 1,282 2/6"), ("Ann", "wow"), ("Ann (2)", "me too"), ("Deleted account", "gone")]
    assert read({"name": "Friends", "messages": messages}) == wanted
    assert read({"about": "", "chats": {"list": [{"messages": messages}]}}) == wanted


def test_discord(read):
    ann = {"type": "Default", "author": {"id": "1", "name": "ann_1", "nickname": "Ann"}}
    messages = [
        ann | {"content": SHARE},
        ann | {"content": SHARE, "type": "ThreadCreated"},
        ann | {"content": SHARE, "reference": {"type": "Forward"}},
        ann | {"content": f"wow\n>>> {SHARE}", "type": "Reply"},
        ann | {"content": SHARE, "author": {"name": "Scores", "isBot": True}},
    ]
    assert read({"guild": {}, "messages": messages}) == [("Ann", SHARE), ("Ann", "wow\n")]


def test_slack_as_a_zip_a_folder_or_one_day(tmp_path):
    files = {
        "users.json": [{"id": "U1", "name": "ann", "profile": {"display_name": "", "real_name": "Ann"}}],
        "channels.json": [{"name": "games"}],
        "games/2024-12-23.json": [
            {"user": "U1", "ts": "1734900000.1", "text": ":two::clock1: &amp; :large_red_square:"}
        ],
        "games/2024-12-22.json": [
            {"user": "U1", "ts": "1734800000.1", "text": "joined", "subtype": "channel_join"},
            {
                "user": "U1",
                "ts": "1734800002.1",
                "text": "&gt; Wordle 1,282 2/6\nwow",
                "attachments": [{"text": SHARE}],
            },
        ],
        "talk/2024-12-22.json": [{"user": "U2", "ts": "1734800001.1", "text": "hi", "user_profile": {"name": "Bo"}}],
    }
    wanted = [("Bo", "hi"), ("Ann", "\nwow"), ("Ann", "2️⃣🕐 & 🟥")]
    with zipfile.ZipFile(zipped(tmp_path / "slack.zip", files)) as archive:
        archive.extractall(tmp_path / "slack")
    for name, count in {"slack.zip": 3, "slack": 3, "slack/games": 2, "slack/games/2024-12-23.json": 1}.items():
        assert list(read_messages(tmp_path / name)) == wanted[-count:]


def test_a_zip_is_measured_by_its_unpacked_chat_alone(tmp_path, monkeypatch, read):
    monkeypatch.setattr(chats, "MAX_CHAT_MEGABYTES", 1)
    long = "x" * 1_000_001
    files = {"_chat.txt": f"{IPHONE}Ann: hi", "1.jpg": long, "notes.txt": SHARE, "__MACOSX/._chat.txt": "\0"}
    assert list(read_messages(zipped(tmp_path / "chat.zip", files))) == [("Ann", "hi")]
    (tmp_path / "long.txt").write_text(long)
    for path in (zipped(tmp_path / "long.zip", {"_chat.txt": long}), tmp_path / "long.txt", io.BytesIO(long.encode())):
        with pytest.raises(InputError, match="limit of 1 MB"):
            next(read_messages(path))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"messages": [{"from": "Ann", "te', "cut short"),
        (b"PK\x03\x04 and no more", "cut short"),
        (b'{"name": "something else"}', "no messages"),
        (b'```json\n{"messages": []}', "before its JSON"),
        (b"<!DOCTYPE html>", "choose JSON"),
        (b"\x89PNG\r\n", "not text"),
        (None, "Cannot read"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, content, cause):
    if content:
        (tmp_path / "chat").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(read_messages(tmp_path / "chat"))
