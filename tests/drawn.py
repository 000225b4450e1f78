"""Draws screenshots of games."""

from PIL import Image, ImageDraw, ImageFont
from rig import ANSWERS

from autordle.configs.rules import rules_for
from autordle.solvers import feedback

LIGHT = {"page": "#ffffff", "ink": "#ffffff", "g": "#6aaa64", "y": "#c9b458", "b": "#787c7e", "typed": "#000000"}
DARK = {"page": "#121213", "ink": "#d7dadc", "g": "#538d4e", "y": "#b59f3b", "b": "#3a3a3c", "typed": "#f8f8f8"}
GUESSES = ["salet", "crane", "squib"]


class Page:
    def __init__(self, theme, pitch, columns, lines):
        self.theme, self.pitch = theme, pitch
        self.image = Image.new("RGB", (round(columns * pitch), round(lines * pitch)), theme["page"])
        self.pen = ImageDraw.Draw(self.image)

    def row(self, x, y, letters, colours):
        """A tile whose colour is a space has only a border."""
        pitch, font = self.pitch, ImageFont.load_default(self.pitch * 0.55)
        for column, (letter, colour) in enumerate(zip(letters.upper(), colours, strict=True)):
            left, top, fill = (x + column) * pitch, y * pitch, self.theme.get(colour)
            border = self.theme.get("border", fill or "#808080")
            self.pen.rectangle([left, top, left + pitch * 0.92, top + pitch * 0.92], fill, border)
            ink = self.theme["ink" if fill else "typed"]
            self.pen.text((left + pitch * 0.46, top + pitch * 0.46), letter, ink, font, "mm")

    def keyboard(self, y):
        for line, keys in enumerate(["qwertyuiop", "asdfghjkl", "zxcvbnm"]):
            self.row(1 + line / 2, y + line, keys, "bgbbybbbyb"[: len(keys)])


def screenshot(game, guesses=GUESSES, theme=LIGHT, pitch=40, draft="     ", answers=None):
    """The first row is one pitch from the top, and its first tile 0.7 from the left."""
    answers, height = (answers or ANSWERS[game]).split(","), rules_for(game, "daily").guesses
    bands = (len(answers) + 1) // 2
    page = Page(theme, pitch, 12, (height + 0.5) * bands + 5)
    for board, answer in enumerate(answers):
        x, y = 0.7 + board % 2 * 5.2, 1 + board // 2 * (height + 0.5)
        rows = [(word, feedback(word, answer)) for word in guesses[: [*guesses, answer].index(answer) + 1]]
        if answer not in guesses:
            rows.append((draft, " " * 5))
        rows += [(" " * 5, " " * 5)] * height
        for line, row in enumerate(rows[:height]):
            page.row(x, y + line, *row)
    page.keyboard(1.2 + (height + 0.5) * bands)
    return page.image


def typed(game, guesses=GUESSES, answers=None):
    answers = (answers or ANSWERS[game]).split(",")
    return " ".join(
        f"{word}:" + ",".join("" if answer in guesses[:turn] else feedback(word, answer) for answer in answers)
        for turn, word in enumerate(guesses)
    )
