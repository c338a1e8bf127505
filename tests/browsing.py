"""A browser visitor who has no internet and notices every error."""

from urllib.parse import urlsplit

READY = """() => document.documentElement.dataset.widgets !== undefined
    || !document.querySelector('script[type="application/vnd.jupyter.widget-view+json"]')"""


class Visitor:
    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        for context in self.contexts:
            context.close()
        assert kind or not self.faults, self.faults

    def open(self, url, *, width=1280, height=900, dark=False):
        """The page, once its widgets and formulas are drawn."""
        context = self.browser.new_context(
            viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light"
        )
        self.contexts.append(context)
        context.route(is_outside, self._refuse)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.goto(url)
        page.wait_for_function(READY)
        page.evaluate("() => window.MathJax?.startup?.promise")
        return page

    def _refuse(self, route):
        self.faults.append(f"outside request: {route.request.url}")
        route.abort()


def is_outside(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"


def unfold(page):
    """Open every folded hint, solution and cell."""
    page.evaluate("() => document.querySelectorAll('article details').forEach(fold => fold.open = true)")
