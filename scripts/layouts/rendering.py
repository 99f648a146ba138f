"""Turns generated sources into the files that users have, with one start of each program, and keeps them."""

import base64
import hashlib
import itertools
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

# LibreOffice silently stops after about 250 files of one call.
OFFICE_BATCH = 100


@dataclass(frozen=True)
class Document:
    """A source file, and how it becomes the file that shingi is given."""

    source: bytes
    suffix: str
    """The source's extension, without a dot."""
    renderer: Literal["chromium", "libreoffice"] | None = None
    """With none, the source itself is given."""
    target: str = "pdf"
    """What LibreOffice converts to, as `soffice --convert-to` takes it. Chromium always prints a PDF."""

    def path(self, cache: Path) -> Path:
        """Named by content, so that a changed generator never meets a stale file."""
        digest = hashlib.sha256(f"{self.renderer} {self.target} ".encode() + self.source).hexdigest()[:16]
        return cache / f"{digest}.{self.target.split(':')[0] if self.renderer else self.suffix}"


def render(documents: Sequence[Document], cache: Path) -> None:
    """Writes each of `documents` that `cache` lacks to its `path`."""
    cache.mkdir(parents=True, exist_ok=True)
    missing = [document for document in documents if not document.path(cache).exists()]
    for document in missing:
        if document.renderer is None:
            document.path(cache).write_bytes(document.source)
    _print([document for document in missing if document.renderer == "chromium"], cache)
    office = [document for document in missing if document.renderer == "libreoffice"]
    for target in sorted({document.target for document in office}):
        alike = [document for document in office if document.target == target]
        for start in range(0, len(alike), OFFICE_BATCH):
            _convert(alike[start : start + OFFICE_BATCH], target, cache)


def _convert(documents: Sequence[Document], target: str, cache: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, f"{document.path(cache).stem}.{document.suffix}") for document in documents]
        for source, document in zip(sources, documents, strict=True):
            source.write_bytes(document.source)
        # With a profile of its own, the work is not handed to a LibreOffice that is already running.
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        done = Path(scratch, "done")
        command = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", str(done)]
        subprocess.run([*command, *sources], check=True, capture_output=True)
        for document in documents:
            shutil.move(done / document.path(cache).name, document.path(cache))


class _Browser:
    """Chromium, driven through the DevTools protocol."""

    def __init__(self, profile: str) -> None:
        flags = f"--headless --no-sandbox --disable-gpu --disable-background-networking --user-data-dir={profile}"
        # The protocol runs on descriptors 3 and 4.
        script = 'exec "$@" --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1'
        command = ["sh", "-c", script, "sh", os.environ.get("CHROMIUM", "chromium"), *flags.split()]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.numbers = itertools.count(1)
        self.unread = b""

    def call(self, method: str, session: str | None = None, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        request = {"id": next(self.numbers), "method": method, "params": params}
        self.process.stdin.write(json.dumps(request | ({"sessionId": session} if session else {})).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                if not (more := self.process.stdout.read(1 << 20)):
                    raise RuntimeError(f"Chromium stopped during {method}")
                self.unread += more
            message, self.unread = self.unread.split(b"\0", 1)
            reply = json.loads(message)
            if "error" in reply:
                raise RuntimeError(f"{method}: {reply['error']}")
            if reply.get("id") == request["id"]:
                return reply["result"]


def _print(documents: Sequence[Document], cache: Path) -> None:
    if not documents:
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = _Browser(profile)
        with browser.process:
            tab = browser.call("Target.createTarget", url="about:blank")["targetId"]
            session = browser.call("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
            for document in documents:
                browser.call("Page.setDocumentContent", session, frameId=tab, html=document.source.decode())
                printed = browser.call("Page.printToPDF", session, preferCSSPageSize=True, printBackground=True)
                document.path(cache).write_bytes(base64.b64decode(printed["data"]))
            browser.call("Browser.close")
