"""Chats' exports: who wrote what."""

import io
import json
import zipfile

import pytest

from autordle.bot.inputs.chats import files, json_chats
from autordle.bot.inputs.share_text import parse_shares
from autordle.configs.errors import InputError

SHARE = "Wordle 1,282 2/6\n\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
IPHONE = "[22/12/2024, 07:41:03] "
ANDROID = "2/3/26, 9:05 AM - "


def read_messages(source, notify=lambda _: None):
    """The sender and text of each message that can hold its sender's own result, oldest first."""
    messages = [one for one in files.read_messages(source, notify) if one.text.strip() and not one.fault]
    messages.sort(key=lambda one: one.sent if "T" in one.sent else "")
    return [(one.sender, one.text.strip()) for one in messages]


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
    assert [sender for sender, text in messages if parse_shares(text)] == ["Cy", "Di"]


def test_pasted_text_has_no_sender_and_a_long_one_loses_nothing(read):
    assert read(SHARE) == [(None, SHARE)]
    assert read("") == []
    stream = io.BytesIO((f"{SHARE}\n" * 5000).encode())
    assert [
        share for _, text in read_messages(files.NamedStream(stream)) for share in parse_shares(text)
    ] == parse_shares(SHARE) * 5000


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
        ann | {"text": "signed", "author": "Admin"},
        {"type": "message", "from": "Club", "from_id": "channel1", "author": "Bo", "text": "in a channel"},
    ]
    wanted = [("Ann", "Wordle 1,282 2/6"), ("Ann", "wow"), ("Ann", "me too"), ("Deleted account", "gone")]
    wanted += [("Ann", "signed"), ("Bo", "in a channel")]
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
    assert read({"guild": {}, "messages": messages}) == [("Ann", SHARE), ("Ann", "wow")]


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
    wanted = [("Bo", "hi"), ("Ann", "wow"), ("Ann", ":two::clock1: & :large_red_square:")]
    with zipfile.ZipFile(zipped(tmp_path / "slack.zip", files)) as archive:
        archive.extractall(tmp_path / "slack")
    for name, count in {"slack.zip": 3, "slack": 3, "slack/games": 2, "slack/games/2024-12-23.json": 1}.items():
        assert list(read_messages(tmp_path / name)) == wanted[-count:]


def test_a_zip_is_measured_by_its_unpacked_chat_alone(tmp_path, monkeypatch, read):
    monkeypatch.setattr(files, "MAX_CHAT_MEGABYTES", 1)
    long = "x" * 1_000_001
    members = {"_chat.txt": f"{IPHONE}Ann: hi", "1.jpg": long, "__MACOSX/._chat.txt": "\0"}
    assert list(read_messages(zipped(tmp_path / "chat.zip", members))) == [("Ann", "hi")]
    (tmp_path / "long.txt").write_text(long)
    stream = files.NamedStream(io.BytesIO(long.encode()))
    for path in (zipped(tmp_path / "long.zip", {"_chat.txt": long}), tmp_path / "long.txt", stream):
        with pytest.raises(InputError, match="limit of 1 MB"):
            next(files.read_messages(path, print))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"messages": [{"from": "Ann", "te', "cut short"),
        (b"PK\x03\x04 and no more", "cut short"),
        (b'{"name": "something else"}', "JSON, but holds no messages in a known form"),
        (b'[{"who": "Ann", "said": "Wordle 1,282 3/6"}]', "JSON, but"),
        (b'["Wordle 1,282 3/6"]', "JSON, but"),
        (b'{"who": "Ann"}\n{"who": "Bo"}', "JSON, but"),
        pytest.param(b"[" * 100_000, "nested deeper", id="deep lists"),
        pytest.param(b'{"messages": [' + b'{"a":' * 20_000, "nested deeper", id="deep objects"),
        (b'```json\n{"messages": []}', "before its JSON"),
        (b"<!DOCTYPE html>", "choose JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (None, "Cannot read"),
    ],
)
def test_what_cannot_be_read_says_why(tmp_path, content, cause):
    if content:
        (tmp_path / "chat").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(read_messages(tmp_path / "chat"))


@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
def test_brackets_in_text_are_not_nesting_wherever_a_chunk_ends(read, monkeypatch, size):
    monkeypatch.setattr(json_chats, "_CHUNK_SIZE", size)
    texts = [f"{start}{'[{' * 60}" for start in ("", '"', "\\", '\\"', '""', "\\\\")] + ["", "\\"]
    assert read({"messages": [{"from": "Ann", "text": text} for text in texts * 2]}) == [
        ("Ann", text) for text in texts * 2 if text
    ]
    with pytest.raises(InputError, match="nested deeper"):
        read('{"messages": [{"from": "\\\\", "text": "\\"' + "]" * 200 + '", "a": ' + "[" * 101)


def test_imessage_with_replies_and_reactions(read):
    text = (
        f"Jan 09, 2025  7:12:03 AM (Read by you after 1 hour, 49 seconds)\nAnn Lee\n{SHARE}\nTapbacks:\nLoved by Me\n\n"
        "    Jan 09, 2025  7:13:00 AM\n    bo@example.com\n    wow\n\n"
        "Jan 09, 2025 10:01:44\u202fAM\nMe\nscores:\n\tnone yet\n\n"
    )
    wanted = [("Ann Lee", f"{SHARE}\nTapbacks:\nLoved by Me"), ("bo@example.com", "wow"), ("me", "scores:\n\tnone yet")]
    assert read(text) == wanted


def test_messages_copied_on_a_mac(read):
    assert read(f"hi\n\nAnn Lee:\n\tlook:\n\t{SHARE}\n\nBo:\n\t\n") == [(None, "hi"), ("Ann Lee", f"look:\n\t{SHARE}")]


def test_messenger_in_both_its_forms(read):
    name, text = (one.encode().decode("latin-1") for one in ("Zoë", SHARE))
    newest_first = [
        {"sender_name": name, "timestamp_ms": 1736420000000, "content": text},
        {"sender_name": "Bo", "timestamp_ms": 1736410000001},
        {"sender_name": "Bo", "timestamp_ms": 1736410000000, "content": "hi"},
    ]
    assert read({"participants": [], "messages": newest_first}) == [("Bo", "hi"), ("Zoë", SHARE)]
    assert read({"messages": [{"senderName": "Zoë", "timestamp": 1, "text": SHARE}]}) == [("Zoë", SHARE)]


def test_groupme(read):
    ann = {"name": "Ann", "sender_id": "1", "sender_type": "user", "system": False}
    newest_first = [
        ann | {"created_at": 1736420000, "text": SHARE},
        ann | {"created_at": 1736410003, "text": None},
        ann | {"created_at": 1736410002, "text": SHARE, "sender_type": "bot"},
        ann | {"created_at": 1736410001, "text": SHARE, "sender_type": "system", "system": True},
        ann | {"created_at": 1736410000, "text": "hi"},
    ]
    assert read(newest_first) == [("Ann", "hi"), ("Ann", SHARE)]


def test_a_folders_files_are_all_read_or_named(tmp_path):
    (tmp_path / "_chat.txt").write_text(f"{IPHONE}Ann: hi")
    (tmp_path / "2024-12-22.json").write_text(json.dumps([{"user": "U1", "ts": "1", "text": "hello"}]))
    zipped(tmp_path / "older.zip", {"_chat.txt": f"{IPHONE}Bo: hey", "again.zip": ""})
    for name in ("channels.json", "chat.html", *(f"{at}.jpg" for at in range(20))):
        (tmp_path / name).write_text('[{"name": "games"}]')
    (tmp_path / "wide.csv").write_text("Date,Ann,Bo\n2025-01-09,3,4")
    notices = []
    assert {text for sender, text in read_messages(tmp_path, notices.append) if sender} == {"hi", "hello", "hey"}
    for name in ("again.zip", "channels.json", "chat.html", "wide.csv", "16 more"):
        assert name in " ".join(notices)
