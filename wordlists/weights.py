"""How likely each word is to be a game's answer. Weights are relative: an unused classic answer is about 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from autordle.wordlists import frequencies, load

Weights = NDArray[np.float64]


@dataclass(frozen=True)
class Tiers:
    """Weights for words outside the classic answers, and how much being common helps."""

    plausible: float
    """A word among the 3,158 plausible answers."""
    other: float
    """Any other legal word of middling frequency."""
    tilt: float = 0.0
    """The log of the factor that one Zipf point gives a classic or plausible word."""
    inflected: float = 0.2
    """The factor for another word that ends in S or ED. Editors pass over plurals and past tenses, however common."""


@dataclass(frozen=True)
class Bank:
    """The share of each kind of word that a mode's own bank holds, at the frequencies of `BANK_ZIPFS`."""

    classic: tuple[float, ...]
    plausible: tuple[float, ...]
    other: tuple[float, ...]
    inflected: float = 0.15
    """The factor for a word outside the classic answers that ends in ED, or for another word that ends in S."""


BANK_ZIPFS = (1.25, 1.75, 2.25, 2.75, 3.25, 3.75, 4.25, 4.75, 5.25, 5.75)

TIERS: dict[str, Tiers | Bank] = {
    # Of the classic answers, those used by #1563 rise from 31% at Zipf 1.75 to 90% above Zipf 5: a tilt of 0.4.
    "wordle": Tiers(plausible=0.12, other=0.001, tilt=0.4),
    # Quordle and Octordle keep to the classic answers; the rest is a safety net.
    "bank": Tiers(plausible=0.002, other=0.00002),
    # Counted in Quordle's Chill bank of March 2026, 970 classic answers, and smoothed. The rest is a safety net.
    "common": Bank(
        classic=(0.01, 0.01, 0.025, 0.07, 0.22, 0.48, 0.7, 0.84, 0.87, 0.9),
        plausible=(0.001,) * 10,
        other=(0.000005, 0.000005, 0.00001, 0.00002) + (0.00003,) * 6,
    ),
    # The same for its Extreme bank: 1,794 classic answers but few of the commonest, 117 plausible words and 23 others.
    "extreme": Bank(
        classic=(0.88, 0.88, 0.88, 0.88, 0.85, 0.77, 0.74, 0.7, 0.47, 0.13),
        plausible=(0.02, 0.06, 0.14, 0.27, 0.29, 0.27, 0.18, 0.06, 0.03, 0.02),
        other=(0.0002, 0.0025, 0.013, 0.015, 0.028, 0.028, 0.028, 0.02, 0.01, 0.01),
    ),
    # Quordle's weekly challenge has no known bank, and is taken to draw on rarer words too.
    "rare": Tiers(plausible=0.35, other=0.006),
    # A game that nothing is known of may draw on the classic answers, or on every legal word, plurals too.
    "unknown": Tiers(plausible=0.5, other=0.1, inflected=1.0),
    # One that refuses rare words has a small dictionary, and so draws on common ones.
    "everyday": Tiers(plausible=0.1, other=0.0005, tilt=0.2),
}
MIDDLING_ZIPF = 3.3


def member(words: Sequence[str], group: Sequence[str]) -> NDArray[np.bool_]:
    """Which of `words` are in `group`."""
    return np.fromiter(map(set(group).__contains__, words), bool, len(words))


def answer_weights(words: Sequence[str], tiers: str) -> Weights:
    """A positive weight for each of `words`."""
    tier, known = TIERS[tiers], frequencies()
    zipf = np.fromiter(map(known.get, words, repeat(1.0)), float, len(words))
    classic = member(words, load("classic_answers"))
    plausible = member(words, load("plausible_answers"))
    if tiers == "wordle":
        classic &= plausible  # NYT withdrew the 13 classic answers that the later list lacks.
    else:
        classic |= member(words, ["kaput"])  # Quordle's bank spells CAPUT so.
    inflected = np.fromiter(map(str.endswith, words, repeat(("s", "ed"))), bool, len(words))
    if isinstance(tier, Bank):
        shares = [np.interp(zipf, BANK_ZIPFS, kind) for kind in (tier.classic, tier.plausible, tier.other)]
        # The plausible list has past tenses but no plurals: its words in S are such as ABYSS.
        inflected &= ~classic & (~plausible | np.char.endswith(words, "ed"))
        share: Weights = np.select([classic, plausible], shares[:2], shares[2])
        return np.where(inflected, tier.inflected * share, share)
    other = tier.other * np.exp(np.minimum(zipf, MIDDLING_ZIPF) - 2.3) * np.where(inflected, tier.inflected, 1.0)
    listed = np.where(classic, 1.0, tier.plausible) * np.exp(tier.tilt * (np.minimum(zipf, 5.0) - MIDDLING_ZIPF))
    weights: Weights = np.where(classic | plausible, listed, other)
    return weights
