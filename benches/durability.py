"""Kills `archive add` at 50 random moments, runs two writers at once, and fills the disk.

The last part mounts a small tmpfs, so it needs root.
"""

import contextlib
import random
import shutil
import sqlite3
import subprocess
import time
from pathlib import Path

from corpus import MB, ROOT, SHINGI, rows, write_minutes

# The example town, with one correction of each kind.
FIXTURE = ROOT / "crates/archive/tests/fixtures/version-1.sqlite.zst"


def start(archive: Path) -> Path:
    archive.mkdir()
    subprocess.run(["zstd", "-qdf", FIXTURE, "-o", archive / "archive.sqlite"], check=True)
    return archive


def state(archive: Path) -> tuple[set[int], list[dict[str, object]]]:
    """The meetings and corrections of an archive, once it has been found whole."""
    meetings = rows("archive", "list", "--archive", archive)
    with contextlib.closing(sqlite3.connect(f"file:{archive / 'archive.sqlite'}?mode=ro", uri=True)) as database:
        assert database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        (holders,) = database.execute("SELECT count(*) FROM texts WHERE instr(text, '散会')").fetchone()
    assert len(rows("search", "散会", "--limit", "0", "--archive", archive)) == holders
    return {meeting["id"] for meeting in meetings}, rows("archive", "list", "--corrections", "--archive", archive)


def adding(files: list[Path], archive: Path) -> subprocess.Popen[str]:
    return subprocess.Popen([SHINGI, "archive", "add", *files, "--archive", archive], stderr=subprocess.PIPE, text=True)


def main(data: Path, scratch: Path) -> None:
    files = sorted(write_minutes(data, scratch / "minutes", 40 * MB).iterdir())
    draw = random.Random(1)

    archive = start(scratch / "killed")
    meetings, corrections = state(archive)
    assert corrections
    began = time.perf_counter()
    adding(files[:6], archive).wait()
    usual = time.perf_counter() - began
    kills = 0
    while kills < 50:
        writer = adding(draw.sample(files, 6), archive)
        time.sleep(draw.uniform(0, 1.5 * usual))
        writer.kill()
        kills += writer.wait() < 0
        now, kept = state(archive)
        assert meetings <= now and kept == corrections
        meetings = now
    print(f"After {kills} kills the archive holds {len(meetings)} meetings and all {len(corrections)} corrections.")

    archive = start(scratch / "shared")
    writers, reads = [adding(files[half:60:2], archive) for half in (0, 1)], 0
    while any(writer.poll() is None for writer in writers):
        reads += bool(rows("search", "給食", "--archive", archive))
    assert [writer.returncode for writer in writers] == [0, 0] and len(state(archive)[0]) == 61
    print(f"Two writers added all 60 meetings, while {reads} searches succeeded.")

    disk = scratch / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", disk], check=True)
    try:
        archive = start(disk / "archive")
        assert adding(files[:5], archive).wait() == 0
        before = state(archive)
        message = adding(files, archive).communicate()[1]
        with contextlib.suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass
        assert "full" in message and shutil.disk_usage(disk).free == 0 and state(archive) == before
        report = subprocess.run([SHINGI, "report", files[0], "--output", disk / "report.html"], capture_output=True, check=False)
        assert report.returncode == 1 and sorted(path.name for path in disk.iterdir()) == ["archive", "filler"]
        print(f"On a full disk, adding says “{message.split(': ')[-1].strip()}”, the archive reads as before, and a report leaves no file.\n")
    finally:
        subprocess.run(["umount", disk], check=True)
