"""Checks in which the game is played, by touch."""

import json
from pathlib import Path

from phone import HEIGHT, WIDTH, Json, Phone, Point, require
from playwright.sync_api import Download
from rig import Rig

TANK = (WIDTH / 2, HEIGHT / 2)


def start_classic(phone: Phone) -> None:
    phone.press("Classic")
    phone.press("7 steps")


def drop(phone: Phone, drops: int, is_paused: bool = False, at: Point = TANK) -> Json:
    """Taps until the stored run has this many."""

    def stored() -> Json | None:
        if is_paused:
            # It does nothing until the run has caught up. After that, its place is in the tank.
            phone.press("Resume")
        else:
            phone.tap(at)
        return run if (run := phone.saved_run()) and len(run["inputs"]) >= drops else None

    return phone.wait_for(f"drop {drops} to be stored", stored)


def verify_natively(rig: Rig, phone: Phone, after: Json) -> None:
    """Plays on to a checkpoint later than `after`, and has the native game play it all again."""
    is_checked = lambda run: any(it["tick"] > after["ticks"] for it in run["checkpoints"])
    run = phone.wait_for_run("a later checkpoint", is_checked)
    require(run["setup"] == after["setup"], "another run has been started")
    require(run["inputs"][: len(after["inputs"])] == after["inputs"], "earlier drops are lost")
    (rig.work / "browser.json").write_text(json.dumps({"format": 1} | run))
    rig.natively("replay", rig.work / "browser.json", "--verify")


def resume(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    shares = phone.evaluate("spies.progress")
    require(len(shares) > 1 and shares[-1] == 1 > shares[-2], f"the loading bar showed {shares}")
    require(phone.evaluate("spies.audioContexts") == 0, "sound was opened before any gesture")
    phone.screenshot("title")

    start_classic(phone)
    # A run opens with twins.
    drop(phone, 2)
    merged = phone.wait_for_run("a merge", lambda run: run["tally"]["merges"] > 0)
    phone.screenshot("merged")
    require(phone.evaluate("spies.loudest") > 0.01, "nothing has been heard")
    require(phone.evaluate("spies.vibrations"), "nothing has been felt")

    phone.reload()
    phone.screenshot("reloaded")
    phone.press("Continue")
    later = drop(phone, len(merged["inputs"]) + 1, is_paused=True)
    require(later["setup"] == merged["setup"], "another run has been started")
    require(later["tally"]["points"] >= merged["tally"]["points"], "the points are lost")
    phone.screenshot("resumed")
    verify_natively(rig, phone, after=later)


def rings(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    phone.press("Rings")
    phone.screenshot("rings-lesson")
    run = drop(phone, 4, at=(0.75 * WIDTH, HEIGHT / 2))
    phone.screenshot("rings")
    verify_natively(rig, phone, after=run)


def drift(rig: Rig) -> None:
    """By keys, since only the game knows where the probe is."""
    phone = rig.phone()
    phone.open()
    phone.press("Drift")

    def pushed() -> Json | None:
        phone.page.keyboard.down("ArrowUp")
        phone.let_frames_pass()
        phone.screenshot("drift-aim")
        phone.page.keyboard.up("ArrowUp")
        phone.page.keyboard.press("Space")
        phone.let_frames_pass()
        return run if (run := phone.saved_run()) and run["inputs"] else None

    verify_natively(rig, phone, after=phone.wait_for("a push to be stored", pushed))
    phone.screenshot("drift")


def choose(phone: Phone, file: Path) -> None:
    """From the best scores."""
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Open a replay file")
    chooser.value.set_files(file)


def replay(rig: Rig) -> None:
    native = rig.record("endless --ticks 600")
    phone = rig.phone()
    phone.open()
    phone.press("Scores")
    phone.screenshot("scores")

    broken = rig.work / "<b>half.json"
    broken.write_text(native.read_text()[:200])
    choose(phone, broken)
    phone.wait_to_hear("The replay <b>half.json is cut short.")

    # It must wake a game that has come to rest.
    phone.wait_for("the menu to rest", lambda: phone.evaluate("spies.isAtRest()"))
    phone.page.set_input_files("#chooser", native)
    phone.wait_to_hear("Replay verified")
    phone.let_frames_pass()
    phone.screenshot("verified")
    with phone.page.expect_download() as download:
        phone.press("Download replay")
    require(download.value.path().read_bytes() == native.read_bytes(), "the download differs")

    altered = json.loads(native.read_text())
    altered["inputs"][0][1]["drop"]["x"] -= 1
    (rig.work / "altered.json").write_text(json.dumps(altered))
    phone.page.set_input_files("#chooser", rig.work / "altered.json")
    phone.wait_to_hear("It does not match its record: its checkpoint 1,")
    phone.let_frames_pass()
    phone.screenshot("altered")


def picture(rig: Rig) -> None:
    # This bot sets a star off soonest, and a software driver in a browser ticks slowly.
    native = rig.record("storm --level 3 --bodies 2000 --ticks 840", "sweep")
    require(json.loads(native.read_text())["tally"]["supernovas"], "the bot made no Supernova")
    phone = rig.phone()
    downloads: list[Download] = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.open()
    phone.page.set_input_files("#chooser", native)

    def asked() -> list[Download]:
        phone.page.keyboard.press("c")
        return downloads

    [download] = phone.wait_for("the picture of a Supernova", asked)
    phone.wait_to_hear(f"Picture saved as Downloads/{download.suggested_filename}")
    require(download.path().read_bytes().startswith(b"\x89PNG"), "the picture is no PNG")
    download.save_as(rig.screenshots / "picture.png")
    phone.screenshot("storm")
    phone.wait_to_hear("Replay verified")


def full_storage(rig: Rig) -> None:
    phone = rig.phone()
    quota = {"origin": rig.server.origin}
    phone.devtools.send("Storage.overrideQuotaForOrigin", quota | {"quotaSize": 1})
    # The service worker has no room either.
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    phone.open()
    phone.wait_to_hear("Cannot save in browser storage: it is full. You can play on.")
    phone.screenshot("full")
    start_classic(phone)
    phone.tap(TANK)
    require(phone.saved_run() is None, "the run was stored in spite of the quota")

    # With no further drop, only a retry can store the save that was refused.
    phone.devtools.send("Storage.overrideQuotaForOrigin", quota)
    run = phone.wait_for_run("the refused drop to be stored", lambda run: len(run["inputs"]) == 1)
    require(not run["checkpoints"], "it was stored only with a later keyframe")
    require(not phone.evaluate("spies.announcements"), "it has complained more than once")


def lost_device(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    start_classic(phone)
    before = drop(phone, 2)
    phone.evaluate("spies.devices.at(-1).destroy()")
    phone.wait_to_hear("The GPU was reset. Play goes on")
    phone.let_frames_pass()
    phone.screenshot("recovered")
    later = drop(phone, len(before["inputs"]) + 1, is_paused=True)
    require(later["setup"] == before["setup"], "another run has been started")
    verify_natively(rig, phone, after=later)
