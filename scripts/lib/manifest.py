"""Trunk's last step. Cuts the page in parts, adds the other files that it loads, and lists them all in a manifest.

Each gets a hash in its name, so a page that is open can never be handed a file of another build.
"""
import hashlib
import json
import os
import pathlib
import re

from bindings import shortened
from split import split

WWW = pathlib.Path(__file__).parents[2] / "www"
TARGET = pathlib.Path(os.environ.get("CARGO_TARGET_DIR", WWW.parent / "target"))
IS_RELEASE = os.environ["TRUNK_PROFILE"] == "release"
# As src/bin/page.rs has them.
PARTS = ["first", "rest", "studio"]


def page_files(bindings: bytes, module: bytes) -> dict[str, bytes]:
    """Only a release is cut. Otherwise the first part has everything."""
    if not IS_RELEASE:
        return {"page.js": bindings, "first.wasm": module}
    linked = (TARGET / "wasm32-unknown-unknown/page/page.wasm").read_bytes()
    parts = split(linked, module, PARTS)
    script, parts["first"] = shortened(bindings.decode(), parts["first"])
    return {"page.js": script.encode(), **{f"{name}.wasm": part for name, part in parts.items()}}


def lessons() -> bytes:
    """By file name, as `src/course/files.rs` reads them."""
    by_name = {file.name: json.loads(file.read_bytes()) for file in sorted((WWW / "lessons").glob("*.json"))}
    return json.dumps(by_name, ensure_ascii=False, separators=(",", ":")).encode()


def messages(folder: pathlib.Path, module: bytes) -> dict[str, bytes]:
    """In two files: the messages whose ids the first part has, and those that only later parts and the worker can say."""
    text = b"".join(file.read_bytes() for file in sorted(folder.glob("*.ftl")))
    entries = re.findall(rb"^(([a-z][\w-]*) =.*\n(?:[ }].*\n)*)", text, re.MULTILINE)
    return {f"{folder.name}{suffix}.ftl": b"".join(entry for entry, name in entries if (not IS_RELEASE or name in module) == is_first)
            for suffix, is_first in [("", True), ("-more", False)]}


def zones() -> dict[str, bytes]:
    """As build.rs wrote them for the released page. Other builds have them inside."""
    files = sorted(TARGET.glob("wasm32-*/page/build/tidemark-*/out/zones-*.txt"), key=lambda file: file.stat().st_mtime)
    return {file.name: file.read_bytes() for file in files}


def without_comments(html: str) -> str:
    """The inlined scripts and styles have their comments on lines of their own, or straight after their tag."""
    return re.sub(r"(?:^ *|(?<=>))(// .*\n|/\*.*\*/\n)?", "", html, flags=re.MULTILINE)


def take(file: pathlib.Path) -> bytes:
    contents = file.read_bytes()
    file.unlink()
    return contents


def write_hashed(site: pathlib.Path, name: str, contents: bytes) -> str:
    stem, extension = name.rsplit(".", 1)
    hashed = f"{stem}-{hashlib.sha256(contents).hexdigest()[:16]}.{extension}"
    (site / hashed).write_bytes(contents)
    return hashed


def main(site: pathlib.Path) -> None:
    files = {"worker.js": take(site / "worker.js"), "worker.wasm": take(site / "worker_bg.wasm"), "lessons.json": lessons()}
    files.update(page_files(take(site / "page.js"), take(site / "page_bg.wasm")))
    for folder in sorted((WWW / "locales").glob("*/")):
        files.update(messages(folder, files["first.wasm"]))
    files.update(sorted(zones().items()))
    hashed = {name: write_hashed(site, name, contents) for name, contents in files.items()}
    (site / "manifest.json").write_text(json.dumps({"files": hashed}, indent=1), encoding="utf-8")
    # The page has the names in itself: a manifest that it fetched might be a later build's.
    index = site / "index.html"
    tag = f'<script type="application/json" id="site-files">{json.dumps(hashed)}</script>'
    index.write_text(without_comments(index.read_text(encoding="utf-8")).replace("</title>", f"</title>{tag}", 1), encoding="utf-8")


main(pathlib.Path(os.environ["TRUNK_STAGING_DIR"]))
