"""What the bot clicks on a screen that no rule describes, in a real browser."""

from typing import get_args

import pytest
from rig import ANSWERS, assert_true_boards, autordle, configure, page, write_config

from autordle.bot.page import routes
from autordle.bot.page.driver import ClickRules
from autordle.bot.page.live import live_driver
from autordle.configs.loader import dialog_words, load_config
from autordle.configs.schema import WordKind

REFUSALS = [
    *[
        "Cancel",
        "No",
        "No, thanks",
        "Not now",
        "I don\u2019t want a hint",
        "I do not want to subscribe",
        "Decline offer",
    ],
    *["Continue without an account", "Reject all", "Accept only essential cookies", "Do not accept", "Skip for now"],
    *["No thanks, I would rather not improve my vocabulary with the word of the day"],
    *["Opt out", "Only required cookies", "Maybe next time", "Continue as guest", "Skip sign in", "Don't show again"],
    *["Ich stimme nicht zu", "Nicht erlauben", "Ne pas accepter", "No consentir", "Solo cookie tecnici", "Discordo"],
    *["Ablehnen", "ALLE ABLEHNEN", "Nur notwendige Cookies", "Weiter ohne Zustimmung", "Abbrechen", "Nein, danke"],
    *["Tout refuser", "Continuer sans accepter →", "Refuser et fermer", "Annuler", "Non merci"],
    *["Rechazar todo", "Continuar sin aceptar", "Solo las necesarias", "Cancelar", "No, gracias"],
    *["Rifiuta tutto", "Continua senza accettare", "Non accetto", "Annulla", "No grazie"],
    *["Alles weigeren", "Alles afwijzen", "Doorgaan zonder te accepteren", "Annuleren", "Nee, bedankt"],
    *["Rejeitar tudo", "Recusar", "Continuar sem aceitar", "Não aceito", "Não, obrigado"],
]
NO_REFUSALS = [
    *["Reject and subscribe", "Reject all & pay", "Decline for €2", "Continue without ads", "Yes, cancel"],
    *["Cancel my subscription", "Accept and close", "Save and close", "OK, close", "Continue to site", "Close account"],
    *["Ablehnen und abonnieren", "Continuer sans accepter et s\u2019abonner", "Rechazar y pagar", "Rifiuta e abbonati"],
    *["Play without ads", "Subscribe to continue without tracking", "Continue without changing settings"],
    *["I don't want ads", "Skip this puzzle", "No, replace my streak", "Ohne Werbung fortfahren"],
    *["I don't want to miss out", "Skip to content", "Zachowaj"],
]


def buttons(*labels):
    return "".join(f"<button onclick='log.push(this.innerText)'>{label}</button>" for label in labels)


def dialog(text, controls):
    return f"<div style='position: fixed; inset: 0; background: white'><p>{text}</p>{controls}</div>"


def test_every_list_of_words_can_be_added_to():
    assert set(dialog_words({})) == set(get_args(WordKind))


def test_only_the_refusing_side_of_a_choice_is_clicked(showing):
    tab, wrong = showing(""), {}
    mouse = live_driver(tab).mouse
    for label in [*REFUSALS, *NO_REFUSALS]:
        tab.run("log = []; document.body.innerHTML = arguments[0]", dialog("Well?", buttons("OK", label, "Play")))
        tried, clicked = mouse.dismiss(accept=False), tab.run("return log")
        is_left_standing = not clicked and (tried.offers_choice or tried.refusing)
        if not (clicked == [label] if label in REFUSALS else is_left_standing):
            wrong[label] = clicked
    assert wrong == {}


@pytest.mark.parametrize(
    ("text", "controls", "clicked"),
    [
        ("We have a new look.", buttons("OK"), ["OK"]),
        ("Six tries.", buttons("Let's play!"), ["Let's play!"]),
        ("Read <a href='https://example.org/'>the story</a>.", buttons("Continue"), ["Continue"]),
        ("<a href='/about'>About</a> <label><input type=checkbox> Hide this</label>", buttons("Got it"), ["Got it"]),
        ("A practice that pays.", buttons("Play"), ["Play"]),
        ("Replace your streak, or <a href='/keep'>keep it</a>?", buttons("OK"), []),
        ("Replace your streak?", "<button aria-label=Close onclick='log.push(1)'>Replace</button>", []),
        ("Allow tracking, or subscribe.", buttons("Subscribe", "Continue without subscribing"), []),
        ("Wir nutzen Cookies.", buttons("Akzeptieren", "Einstellungen", "Schließen"), []),
        ("Replace your streak?", buttons("OK") + "<a href='#'>Keep it</a>", []),
        ("Replace your streak?", buttons("OK") + "<span>Cancel</span>", []),
        ("Replace your streak?", buttons("OK") + "<button disabled>Skip in 5</button>", []),
        ("<input type=checkbox checked> Send me letters", buttons("Continue"), []),
        ("Only $1 a week.", buttons("Continue"), []),
        ("Try our Chill puzzle.", buttons("Play"), []),
        ("Choose.", buttons("Practice", "Daily", "Our shop"), ["Daily"]),
        ("Watch a film.", buttons("Play today's puzzle", "Tomorrow perhaps"), []),
        ("Well done.", buttons("New game"), []),
    ],
)
def test_going_on_is_clicked_only_as_a_dialogs_one_control(showing, text, controls, clicked):
    tab = showing(dialog(text, controls))
    mouse = live_driver(tab).mouse
    mouse.set_rules(ClickRules(mode_words=routes.mode_words(load_config().sites["quordle"])))
    mouse.dismiss(accept=False)
    assert tab.run("return log") == clicked


CARDS = f"<div><h2>Daily</h2>{buttons('Play')}</div><div><h2>Practice</h2>{buttons('Start')}</div>"


@pytest.mark.parametrize(
    ("mode", "official", "markup", "clicked"),
    [
        ("daily", True, buttons("Subscribe", "Log in", "Play"), ["Play"]),
        ("daily", True, buttons("Practice", "Daily Chill", "Daily"), ["Daily"]),
        ("chill", True, buttons("Daily", "Classic", "Daily Chill"), ["Daily Chill"]),
        ("practice", True, buttons("Daily", "Classic"), []),
        ("practice", False, buttons("Daily", "Classic"), []),
        ("practice", True, CARDS, ["Start"]),
        ("practice", True, buttons("Play today's Quordle"), []),
        ("daily", True, f"<div><h2>Archive</h2>{buttons('Start')}</div>{CARDS}", ["Play"]),
        ("daily", False, buttons("Random word", "Daily"), ["Daily"]),
        ("daily", True, buttons("Play Octordle"), []),
        ("daily", True, buttons("Crossword", "Play Quordle"), ["Play Quordle"]),
        ("daily", True, buttons("Random word", "New game"), []),
        ("daily", False, buttons("Leaderboard", "New game"), ["New game"]),
        ("daily", True, buttons("Play", "Tomorrow perhaps"), []),
        ("daily", False, buttons("Play", "I don't want a hint"), []),
        ("daily", True, dialog("Welcome", buttons("How to play", "Play")), []),
        ("daily", False, dialog("Welcome", buttons("How to play", "Play")), ["Play"]),
        ("daily", False, dialog("Watch a film", buttons("Play", "Tomorrow perhaps")), []),
    ],
)
def test_a_start_screen_leads_only_into_the_mode_that_was_asked_for(showing, mode, official, markup, clicked):
    tab = showing(markup)
    mouse, words = live_driver(tab).mouse, routes.mode_words(load_config().sites["quordle"])
    mouse.set_rules(ClickRules(game="quordle", mode=mode, mode_words=words, official=official))
    mouse.start_game()
    assert tab.run("return log") == clicked


@pytest.mark.usefixtures("short_games")
def test_a_users_own_words_are_added_to_the_shipped_ones(server):
    configure(dialog_words={"cancel": "I insist"})
    run = autordle("play", "quordle", "--url", page(server, "quordle", faults="stubborn"), "--json")
    assert_true_boards(run.json, ANSWERS["quordle"])
    assert "left stubborn: I insist" in server.events
    assert "not now" in dialog_words({"cancel": ["I insist"]})["cancel"]


@pytest.mark.parametrize("words", [{"refusal": ["nie"]}, {"refuse": ["..."]}, {"cancel": [False]}])
def test_a_faulty_list_of_words_is_refused(words):
    write_config(dialog_words=words)
    autordle("play", "wordle").fails(2, "dialog_words")
