import pytest

from autordle.configs.errors import InputError
from autordle.configs.loader import load_config


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.yaml"


def test_flags_beat_the_file_and_the_file_beats_the_defaults(file):
    file.write_text("browser: {pace: 1, name: edge}\ntimeouts:\n")
    config = load_config(file, {"browser.pace": 2.0, "browser.name": None})
    assert (config.browser.pace, config.browser.name, config.browser.window) == (2, "edge", (1280, 1000))


def test_one_selector_can_be_mended_and_one_rule_removed(file):
    file.write_text("sites: {wordle: {layouts: {current: {tile: .new}}, overlays: {terms: null}}}")
    site, shipped = load_config(file).sites["wordle"], load_config().sites["wordle"]
    assert site.layouts["current"].tile == ".new"
    assert site.layouts["current"].row == shipped.layouts["current"].row
    assert set(shipped.overlays) - set(site.overlays) == {"terms"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_encoding_does_not_matter(file, encoding):
    file.write_bytes("# é\r\nbrowser:\r\n  pace: 3\r\n".encode(encoding))
    assert load_config(file).browser.pace == 3


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("brwoser: {}", ["brwoser is not a known key", "browser, timeouts"]),
        ("browser: {headles: true}", ["browser.headles", "headless"]),
        ("browser: {name: safari}", ["browser.name cannot be 'safari'", "'firefox'"]),
        ("browser: {headless: maybe}", ["browser.headless", "true or false"]),
        ("browser: {arguments: 7}", ["browser.arguments", "list"]),
        ("browser: 3", ["browser must hold keys", "binary"]),
        ("timeouts: {board: -1}", ["timeouts.board", "greater than 0"]),
        ("sites: {nerdle: {}}", ["sites.nerdle", "'octordle'"]),
        ("sites: {wordle: {layouts: {current: {keys: {tab: x}}}}}", ["current.keys.tab", "letter, enter"]),
        ("sites: {wordle: {overlays: {new: {present: x}}}}", ["overlays.new.control is missing"]),
        ("sites: {wordle: {base: ftp://x}}", ["sites.wordle.base", "https://"]),
        ("games: [wordle]\ngames: [quordle]", ["line 2", "repeated"]),
        ("a: [", ["not valid YAML"]),
        ("- a", ["must hold keys"]),
        ("a: !!python/object/apply:os.getpid []", ["not valid YAML"]),
    ],
)
def test_a_fault_names_the_file_the_key_and_what_is_allowed(file, text, phrases):
    file.write_text(text)
    with pytest.raises(InputError) as caught:
        load_config(file)
    for phrase in [str(file), *phrases]:
        assert phrase in str(caught.value)


def test_missing_and_huge_files_are_refused(file):
    with pytest.raises(InputError, match="Cannot read"):
        load_config(file)
    file.write_bytes(b"#" * 5_000_001)
    with pytest.raises(InputError, match="5 MB"):
        load_config(file)


def test_a_single_value_stands_for_a_list(saved):
    config = load_config(saved("games: wordle\nbrowser: {arguments: --mute-audio}\nnotify: {when: lost}"))
    assert (config.games, config.browser.arguments, config.notify.when) == (["wordle"], ["--mute-audio"], ["lost"])


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("# a note\n" * 8000, "limit of 50,000 characters"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)), "20,000 values"),
        ("games: &g [*g]", "20,000 values"),
    ],
    ids=["long", "multiplying", "endless"],
)
def test_a_config_past_its_limits_is_refused(saved, text, phrase):
    with pytest.raises(ValueError, match=phrase):
        load_config(saved(text))
