"""Prints the licence files of every dependency, which a binary release must carry."""

import json
import subprocess
import sys
from pathlib import Path

metadata = json.loads(subprocess.check_output(["cargo", "metadata", "--locked", "--format-version", "1"]))
holders: dict[bytes, list[str]] = {}
for package in metadata["packages"]:
    if package["source"]:
        files = Path(package["manifest_path"]).parent.iterdir()
        texts = [path.read_bytes() for path in sorted(files) if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
        for text in texts or [f"Licensed under {package['license']}.\n".encode()]:
            holders.setdefault(text, []).append(f"{package['name']} {package['version']}")
for text, names in holders.items():
    sys.stdout.buffer.write(f"==== {', '.join(names)}\n\n".encode() + text + b"\n")
