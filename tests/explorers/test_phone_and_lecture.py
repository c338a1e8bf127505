"""Every explorer, on its own page of the book: in its reserved room, on a phone, and in a lecture."""

import re

import pytest

from axesbits._notebooks import read_page
from axesbits.words import LANGUAGES
from book import PAGES
from exploring import find, position, serious_faults, swipe

DESK, PHONE, PROJECTOR = ({"width": w, "height": h} for w, h in ((1280, 900), (375, 667), (1280, 720)))
WITH_EXPLORERS = [
    page
    for page in PAGES
    if any(cell.cell_type == "code" and "_explorer(" in cell.source for cell in read_page(page).cells)
]

# Whether a reader sees all of an element: it is inside the window, and nothing else is on top of it.
SEEN = """part => {
    const {left, right, top, bottom} = part.getBoundingClientRect();
    return [top + 2, bottom - 2].every(y => part.contains(document.elementFromPoint((left + right) / 2, y)))
        && left >= 0 && right <= innerWidth;
}"""
SMALLEST_TEXT = """root => Math.min(...[...root.querySelectorAll('.ab-canvas text')]
    .map(text => text.getAttribute('font-size') * text.getScreenCTM().a))"""
UNSEEN = f"""root => [...root.querySelectorAll('.ab-controls > *, .ab-readout, .ab-note, button, .ab-panel')]
    .filter(part => !({SEEN})(part)).map(part => part.textContent)"""
APART_FROM_CONTROLS = f"""root => [...root.querySelectorAll('.ab-panel')].filter(panel => {{
    scrollBy({{top: panel.getBoundingClientRect().top - 110, behavior: 'instant'}});
    return ![panel, ...root.querySelectorAll('.ab-controls > *')].every({SEEN});
}}).map(panel => panel.dataset.panel)"""
FILLS_ITS_ROOM = """root => root.style.height !== '' && root.scrollHeight <= root.offsetHeight
    && root.offsetHeight === root.closest('.ab-widget').offsetHeight"""


def resize(page, screen):
    """The theme's sidebars slide away over the page when the window narrows, so skip to the end of that."""
    page.set_viewport_size(screen)
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", WITH_EXPLORERS)
def test_it_fits_its_room_a_phone_and_a_projector(turn_to, name, language):
    page = turn_to(name, language, dark=language == "ko")
    explorers = page.locator(".ab-explorer").all()
    assert explorers
    for explorer in explorers:
        button = explorer.locator('[data-button="lecture"]')
        button.wait_for()
        root = explorer.element_handle()
        for screen in (DESK, PHONE):
            resize(page, screen)
            assert root.evaluate(FILLS_ITS_ROOM)
            assert root.evaluate(SMALLEST_TEXT) >= 10
        assert root.evaluate(APART_FROM_CONTROLS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert (
            explorer.locator(".ab-panel").evaluate_all("all => new Set(all.map(p => p.offsetLeft)).size") == 1
        )
        assert not re.search("NaN|Infinity|undefined", explorer.inner_html())

        resize(page, PROJECTOR)
        button.click()
        assert explorer.bounding_box() == {"x": 0, "y": 0, **PROJECTOR}
        assert root.evaluate(UNSEEN) == []
        assert root.evaluate(SMALLEST_TEXT) >= 10
        button.click()
        page.wait_for_function("!document.fullscreenElement")


def test_a_lecture_keeps_the_keys_and_gives_the_page_back(visit):
    page = visit("chapters/price-of-a-shift", **PROJECTOR)
    explorer = find(page, "shift")
    button = explorer.get_by_role("button")
    button.focus()
    before = explorer.bounding_box()
    button.press("Enter")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("ArrowRight")
    assert position(explorer, "shift") == 4
    assert serious_faults(page) == []
    for _ in range(4):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.matches('body, .ab-explorer *')")

    page.evaluate("document.exitFullscreen()")  # as the browser does on Escape
    explorer.get_by_role("button", name="Full screen").wait_for()
    assert explorer.bounding_box() == before
    assert button.evaluate("button => button === document.activeElement")
    assert page.locator("[inert]").count() == 0


def test_a_finger_scrolls_over_a_track_unless_it_taps_or_goes_sideways(visit):
    page = visit("chapters/price-of-a-shift", **PHONE)
    explorer = find(page, "shift")
    explorer.locator('[data-panel="magnitudes"]').evaluate("p => p.scrollIntoView({behavior: 'instant'})")
    for part in ('[data-panel="magnitudes"]', '[data-panel="coefficients"]', ".ab-controls"):
        assert explorer.locator(part).evaluate(SEEN)
    track, scrolled = explorer.locator(".slider-container").bounding_box(), page.evaluate("scrollY")

    def at(hours):
        return track["x"] + track["width"] * hours / 23, track["y"] + track["height"] / 2

    swipe(page, at(15), at(15))
    page.wait_for_function("document.activeElement.ariaValueNow == 15")
    swipe(page, at(15), at(7))
    assert (position(explorer, "shift"), page.evaluate("scrollY")) == (7, scrolled)
    for x, y in (at(7), at(20)):  # from the handle, and from the bare track
        scrolled = page.evaluate("scrollY")
        swipe(page, (x, y), (x + 4, y - 60))
        page.wait_for_function(f"scrollY > {scrolled + 20}")
        assert position(explorer, "shift") == 7


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_front_page_opens_with_something_to_move(visit, language):
    page = visit("chapters/intro", language)
    explorer = find(page, "front")
    for screen in (PROJECTOR, PHONE):
        resize(page, screen)
        for part in (".ab-controls", '[data-panel="day"]'):
            assert explorer.locator(part).evaluate(SEEN), (screen, part)
