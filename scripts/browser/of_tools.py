"""Checks of the device report, the lab and the profiler."""

import json

from of_play import TANK, start_classic
from phone import Phone, require
from rig import Rig

SCENE = """format = 1
name = "Dropped"
tank = { width = 600, height = 900 }
kinds.ball = { radius = 20 }
fills = [{ kinds = { ball = 1 }, count = 37 }]
links = [{ bodies = [0, 1] }]
"""


def drop_file(phone: Phone, name: str, text: str) -> None:
    phone.evaluate(f"""{{
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([{json.dumps(text)}], {json.dumps(name)}));
        dispatchEvent(new DragEvent("drop", {{ dataTransfer }}));
    }}""")


def press_in_turn(phone: Phone, *controls: str) -> None:
    """Forgets each menu before the next, since two may have a control of one name."""
    for control in controls:
        phone.shown_controls()
        phone.press(control)


def report(rig: Rig) -> None:
    rig.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone = rig.phone()
    requests: list[str] = []
    rig.context.on("request", lambda request: requests.append(request.url))
    site = phone.address
    phone.address += "?report"
    phone.open()
    phone.screenshot("report-running")
    text = phone.wait_to_hear("Pinned hashes: 4 of 4 match")
    print(text)
    for part in ("swiftshader", "GB/s", "Empty dispatch", "Pile of 1000000", "Took"):
        require(part.lower() in text.lower(), f"the report lacks {part!r}")
    phone.let_frames_pass()
    phone.screenshot("report")

    phone.press("Copy")
    phone.wait_to_hear("Copied")
    require(phone.evaluate("navigator.clipboard.readText()") == text, "another text was copied")
    with phone.page.expect_download() as download:
        phone.press("Save")
    require(download.value.path().read_text() == text + "\n", "another text was saved")
    sent = [url for url in requests if not url.startswith((site, "blob:"))]
    require(not sent, f"it has asked for {sent}")


def lab(rig: Rig) -> None:
    phone = rig.phone()
    site = phone.address
    phone.address = site + "?lab=nothing"
    phone.open()
    phone.wait_to_hear("`nothing` is not a built-in scene")
    phone.address = site + "?lab=tumbler&bodies=300"
    phone.open()
    phone.wait_to_hear("Tumbler is open in the lab")
    phone.tap(TANK)
    phone.screenshot("lab")
    for control in ("Testbed", "Profile"):
        phone.press(control)
    phone.let_frames_pass(60)
    phone.screenshot("lab-profile")

    drop_file(phone, "bad.toml", "format = 1\ntank = 3")
    phone.wait_to_hear("line 2")
    phone.screenshot("lab-bad-file")
    drop_file(phone, "mine.toml", SCENE)
    phone.wait_to_hear("Dropped is open in the lab")
    phone.press("Scene")
    phone.screenshot("lab-dropped")

    phone.press("Close")
    require("Classic" in phone.shown_controls(), "the lab has not closed")
    drop_file(phone, "mine.toml", SCENE)
    phone.wait_to_hear("Dropped is open in the lab")


def profiler(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    start_classic(phone)
    phone.evaluate("history.back()")
    press_in_turn(phone, "Settings", "Tools", "Show the profiler", "Resume")
    phone.tap(TANK)
    phone.let_frames_pass(60)
    phone.screenshot("profiler")
    phone.evaluate("history.back()")
    press_in_turn(phone, "Settings", "Tools")
    require("Hide the profiler" in phone.shown_controls(), "the profiler is not open")
