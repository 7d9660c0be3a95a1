"""Making pictures of charts and pages, with Chrome or Chromium."""

import asyncio
from base64 import b64decode
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import choreographer
import kaleido
from choreographer.errors import ChromeNotFoundError
from choreographer.protocol.devtools_async_helpers import create_and_wait

from hgtools.errors import InputError
from hgtools.views.style import WIDTH_PIXELS

_PATIENCE_SECONDS = 300


def _finished[Result](work: Coroutine[Any, Any, Result]) -> Result:
    # A thread has an event loop of its own to run, even in a notebook.
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(asyncio.run, asyncio.wait_for(work, _PATIENCE_SECONDS)).result()
        except ChromeNotFoundError:
            raise InputError(
                "a picture needs Chrome or Chromium: install one, or run plotly_get_chrome; or save as .html"
            ) from None


def chart_pictures(figures: Sequence[tuple[Any, str]]) -> list[bytes]:
    """Return each figure as "png", "svg" or "pdf". They share one browser, which takes most of the time to start."""

    async def draw() -> list[bytes]:
        async with kaleido.Kaleido(n=1, mathjax=False) as browser:
            return [
                await browser.calc_fig(
                    figure,
                    opts={
                        "format": form,
                        "width": figure.layout.width or WIDTH_PIXELS,
                        "height": figure.layout.height or 600,
                        "scale": 2 if form == "png" else 1,
                    },
                )
                for figure, form in figures
            ]

    return _finished(draw()) if figures else []


def page_picture(page: str, form: str) -> bytes:
    """Return a whole HTML page as "png" or "pdf"."""

    async def draw(file: Path) -> bytes:
        async with choreographer.Browser(headless=True) as browser:
            tab = await create_and_wait(browser, file.as_uri())
            window = {"width": WIDTH_PIXELS + 100, "height": 100, "deviceScaleFactor": 1.5, "mobile": False}
            await tab.send_command("Emulation.setDeviceMetricsOverride", window)
            if form == "pdf":
                made = await tab.send_command("Page.printToPDF", {"printBackground": True, "preferCSSPageSize": True})
            else:
                made = await tab.send_command("Page.captureScreenshot", {"captureBeyondViewport": True})
        if "result" not in made:
            raise InputError(
                "the browser couldn't make a picture of this page, which may be too long: save it as .html"
            )
        return b64decode(made["result"]["data"])

    with TemporaryDirectory() as folder:
        (file := Path(folder, "page.html")).write_text(page, encoding="utf-8")
        return _finished(draw(file))
