"""Every page of both editions, in Chromium, from disk, with no network."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from book import EVERY_PAGE, built
from browsing import MOST_BYTES, transferred, unfold

STICKING_OUT = """() => [...document.querySelectorAll("article *:not(svg *, mjx-container *)")]
    .filter(box => box.getBoundingClientRect().right > innerWidth + 1 && box.checkVisibility())
    .filter(box => { do box = box.parentElement; while (box.matches("article *")
        && !["auto", "scroll"].includes(getComputedStyle(box).overflowX)); return box.matches("article"); })
    .map(box => box.outerHTML.slice(0, 120))"""


def serious_faults(page):
    # axe's preloading fetches the style sheets itself, which a page on disk may not do.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [
        (fault["id"], [(node["html"][:150], node["failureSummary"]) for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def switch_to_dark(page):
    page.add_style_tag(content="* { transition: none !important }")
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("() => document.documentElement.dataset.theme === 'dark'")


@pytest.mark.parametrize(("name", "language"), [*EVERY_PAGE, ("search", "en"), ("search", "ko")])
def test_a_page_is_light_accessible_and_fits_a_phone(visit, site, name, language):
    page = visit(name, language)
    unfold(page)
    assert page.locator("mjx-merror").count() == 0

    views = page.locator('script[type="application/vnd.jupyter.widget-view+json"]').count()
    assert page.locator(".ab-widget").count() == views
    assert ("/widgets.js" in built(site, name, language).read_text("utf-8")) == (views > 0)
    assert transferred(page) < MOST_BYTES

    for slider in page.get_by_role("slider").all():
        view = slider.locator("xpath=ancestor::*[contains(@class, 'ab-explorer')]").locator("svg, output")
        slider.press("Home")
        before = slider.get_attribute("aria-valuetext"), view.evaluate_all("all => all.map(e => e.innerHTML)")
        slider.press("End")
        assert slider.get_attribute("aria-label") or slider.get_attribute("aria-labelledby")
        assert slider.get_attribute("aria-valuetext") != before[0]
        assert view.evaluate_all("all => all.map(e => e.innerHTML)") != before[1]

    assert serious_faults(page) == []
    switch_to_dark(page)
    page.set_viewport_size({"width": 375, "height": 700})
    page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.evaluate(STICKING_OUT) == []
