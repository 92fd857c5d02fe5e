"""Starting Chromium or Firefox, and opening a page that may ask nobody else for anything."""

import shutil
from contextlib import contextmanager
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import need

expect.set_options(timeout=15_000)

PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
# An emulated GPU costs more than it saves. The channel drives an ordinary Firefox, rather than Playwright's own build.
OPTIONS = {
    "chromium": {"args": ["--disable-gpu"]},
    "firefox": {"channel": "moz-firefox", "firefox_user_prefs": {"browser.download.alwaysOpenPanel": False}},
}

in_both_browsers = pytest.mark.parametrize("browser", PROGRAMS, indirect=True, scope="module")
"""For what browsers do in ways of their own. All else runs in Chromium alone."""
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True, scope="module")
"""Beside tests in both browsers, it shares their Chromium."""


@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    name = getattr(request, "param", "chromium")
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    need(program, f"needs {name} on PATH")
    with sync_playwright() as playwright:
        downloads = tmp_path_factory.getbasetemp() / "downloads"
        started = getattr(playwright, name).launch(executable_path=program, downloads_path=downloads, **OPTIONS[name])
        yield started
        started.close()


@pytest.fixture(scope="module")
def tab(browser):
    """A new one costs more than most tests do, so they take turns."""
    return browser.new_page()


@pytest.fixture
def save(tab, tmp_path_factory):
    """Clicks a button, and gives the bytes of the file that it saves. Playwright misses Firefox's download events."""
    folder = tmp_path_factory.getbasetemp() / "downloads"

    def click(button):
        before = set(folder.glob("*"))
        tab.get_by_text(button).click()
        for _ in range(600):
            new = set(folder.glob("*")) - before
            if len(new) == 1 and (file := new.pop()).suffix not in (".part", ".crdownload") and file.stat().st_size:
                return file.read_bytes()
            tab.wait_for_timeout(50)
        pytest.fail(f"{button} saved no file")

    return click


@contextmanager
def watched(page, home):
    """The test fails if the page throws, logs an error of its own, or asks for anything outside `home`."""
    problems = []

    def keep_home(route):
        if route.request.url.startswith((home, "data:", "blob:")):
            return route.continue_()
        problems.append(f"requested {route.request.url}")
        return route.abort()

    def on_message(message):
        if message.type == "error" and "status of 400" not in message.text:
            problems.append(message.text)

    listeners = {"console": on_message, "pageerror": lambda error: problems.append(str(error))}
    page.route("**/*", keep_home)
    for event, listener in listeners.items():
        page.on(event, listener)
    yield
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.unroute_all()
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert problems == []


def load(page, address, *, width=1280, height=800):
    size = {"width": width, "height": height}
    # The page before must neither be drawn again in the new size, nor stay because only the part after # differs.
    if page.viewport_size != size or urldefrag(page.url).url == urldefrag(address).url:
        page.goto("about:blank")
        page.set_viewport_size(size)
    page.goto(address)


def show(page, state):
    """Goes to an address in the page, and waits until it is drawn."""
    page.evaluate(
        """(state) => new Promise((shown) => {
            const before = location.href;
            onhashchange = () => shown();
            location.hash = state;
            if (location.href === before) shown();
        })""",
        state,
    )


def pasted(page):
    """What Ctrl+V gives a program, by media type."""
    page.evaluate(
        """() => {
            const box = document.body.appendChild(document.createElement("div"));
            box.contentEditable = true;
            box.focus();
            window.pasted = null;
            box.addEventListener("paste", (event) => {
                const data = event.clipboardData;
                window.pasted = Object.fromEntries([...data.types].map((type) => [type, data.getData(type)]));
                event.preventDefault();
                box.remove();
            });
        }"""
    )
    page.keyboard.press("Control+v")
    return page.wait_for_function("() => window.pasted").json_value()


def too_wide(page):
    """What scrolls sideways, and the controls and links that lie beyond the window's sides."""
    return page.evaluate(
        """() => [...document.querySelectorAll("html, body *")].filter((each) => {
            const scrolls = each === document.documentElement || /auto|scroll/.test(getComputedStyle(each).overflowX);
            if (scrolls && each.scrollWidth > each.clientWidth + 1) return true;
            const { left, right, width } = each.getBoundingClientRect();
            const isControl = each.matches("a:not(.crowded), button, input, select");
            return isControl && width > 0 && (left < -1 || right > innerWidth + 1);
        }).map((each) => each.outerHTML.slice(0, 100))"""
    )
