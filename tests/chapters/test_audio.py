"""The players hold the sounds they were given, and play in a browser with no network."""

import io

import numpy as np
import pytest
from scipy.io import wavfile

from axesbits.book.chord_and_day.audio import Players
from axesbits.data.symmetric import RATE, chord
from axesbits.words import LANGUAGES, say, speaking


def test_the_file_holds_the_samples():
    rate, samples = wavfile.read(io.BytesIO(Players({"chord": chord()}, RATE).files["chord"]))
    assert rate == RATE
    np.testing.assert_allclose(samples / 32767, chord(), atol=0.5 / 32767)


def test_a_label_stays_text():
    html = Players({'"<b>': [0.0]}, RATE)._repr_html_()
    assert 'aria-label="&quot;&lt;b&gt;"' in html
    assert "<b>" not in html


@pytest.mark.parametrize("samples", [[], [1.5], [[0.1, 0.2]], [np.nan]])
def test_unplayable_samples_are_refused(samples):
    with pytest.raises(ValueError, match="samples"):
        Players({"sound": samples}, RATE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_both_players_are_named_and_wait_for_the_keyboard(visit, language):
    page = visit("chapters/chord-and-day", language)
    with speaking(language):
        names = [say("chord_and_day.play.on_time"), say("chord_and_day.play.late")]
    for name in names:
        player = page.get_by_label(name, exact=True).element_handle()
        page.wait_for_function("audio => audio.duration === 1", arg=player)
        assert player.evaluate("audio => audio.paused && audio.played.length === 0")
        player.press("Space")
        page.wait_for_function("audio => audio.currentTime > 0", arg=player)
