"""Showing the scene's pages to a real browser. It is never committed, so no server could serve them."""

from urllib.parse import urlsplit

from django.contrib.staticfiles import finders

ORIGIN = "http://localhost"  # nothing is sent there: every request is answered from here
BRAND = ("/brand/colours.css", "/brand/logo.png")
PASSED_ON = ("Content-Type", "Content-Security-Policy")


class Viewer:
    def __init__(self, browser):
        self.errors, self.replies = [], {}
        context = browser.new_context(reduced_motion="reduce")
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.route("**/*", self._answer)
        context.route_web_socket("**/*", lambda _: None)
        self.page = context.new_page()

    def show(self, caller, address):
        """Returns the page's status. The browser is told 200, since it would log any other as an error."""
        response = caller.browser.get(address, follow=True)
        self.replies = {urlsplit(address).path: response} | {path: caller.browser.get(path) for path in BRAND}
        self.page.goto(ORIGIN + address)
        return response.status_code

    def overflow(self):
        return self.page.evaluate("document.documentElement.scrollWidth - innerWidth")

    def _answer(self, route):
        path = urlsplit(route.request.url).path
        if path.startswith("/static/") and (file := finders.find(path.removeprefix("/static/"))):
            route.fulfill(path=file)
        elif reply := self.replies.get(path):
            headers = {name: reply[name] for name in PASSED_ON if name in reply}
            route.fulfill(body=reply.content, headers=headers)
        else:
            route.fulfill(status=404)
