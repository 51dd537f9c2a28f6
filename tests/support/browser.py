"""Drives a headless Chromium through the DevTools protocol, on a pair of pipes."""

import base64
import fcntl
import io
import json
import os
import select
import shutil
import subprocess
import tempfile

import numpy
from PIL import Image

PATIENCE = 120
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-extensions --remote-debugging-pipe
    --disable-smooth-scrolling""".split() + [
    "--host-resolver-rules=MAP * ~NOTFOUND"
]
KEY_CODES = {"Tab": 9, "Enter": 13, " ": 32, "PageDown": 34, "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    """One tab. `complaints` gathers its errors and console lines, `requests` what it asked for."""

    def __init__(self):
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        assert program, "chromium is not on PATH; make deps installs it"
        self.profile = tempfile.TemporaryDirectory(prefix="ledge-", ignore_cleanup_errors=True)
        (its_input, self.input), (self.output, its_output) = os.pipe(), os.pipe()

        def give_pipes():
            """Chromium takes them as 3 and 4, which may be the numbers of either."""
            copies = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            os.dup2(copies[0], 3)
            os.dup2(copies[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self.profile.name}"],
            preexec_fn=give_pipes,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(its_input)
        os.close(its_output)
        self.unread, self.calls, self.session, self.loaded = b"", 0, {}, False
        self.complaints, self.requests = [], []
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        """Chromium leaves when its pipe is closed."""
        os.close(self.input)
        self.process.wait(PATIENCE)
        os.close(self.output)
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.output], [], [], PATIENCE)[0], "chromium does not answer"
            more = os.read(self.output, 1 << 20)
            assert more, "chromium has gone"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event = message.get("method")
        if event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.complaints.append(message["params"])
        elif event == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        self.loaded |= event == "Page.loadEventFired"
        return message

    def call(self, method, **params):
        self.calls += 1
        message = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.input, json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.calls:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, url, width=1100, height=800, scheme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        self.complaints, self.requests, self.loaded = [], [], False
        self.call("Page.navigate", url=url)
        while not self.loaded:
            self.receive()

    def value(self, expression):
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def box(self, selector):
        """Where an element is in the window, once it has been scrolled into it."""
        return self.value(
            f"""{{ const node = document.querySelector({json.dumps(selector)});
                node.scrollIntoView({{block: "nearest"}});
                node.getBoundingClientRect().toJSON(); }}"""
        )

    def centre(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def mouse(self, what, x, y, **params):
        self.call("Input.dispatchMouseEvent", type=f"mouse{what}", x=x, y=y, **params)

    def drag(self, start, end):
        self.mouse("Pressed", *start, button="left", clickCount=1)
        if end != start:
            self.mouse("Moved", *end, button="left")
        self.mouse("Released", *end, button="left", clickCount=1)

    def click(self, selector):
        centre = self.centre(selector)
        self.drag(centre, centre)

    def press(self, *keys):
        for key in keys:
            params = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            text = {"text": "\r"} if key == "Enter" else {}
            self.call("Input.dispatchKeyEvent", type="keyDown", **params, **text)
            self.call("Input.dispatchKeyEvent", type="keyUp", **params)

    def screenshot(self, **params):
        return picture_of(self.call("Page.captureScreenshot", **params)["data"])


def picture_of(text):
    """A PNG in base 64 as an array of RGBA."""
    with Image.open(io.BytesIO(base64.b64decode(text))) as image:
        return numpy.array(image.convert("RGBA"))
