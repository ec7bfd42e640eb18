"""Checks of what the browser's own buttons, keys and settings do to the game."""

from of_play import TANK, drop, start_classic
from phone import HEIGHT, WIDTH, Phone, Point, require
from rig import Rig


def wait_for_control(phone: Phone, control: str) -> None:
    phone.wait_for(f"a screen with {control}", lambda: control in phone.shown_controls())


def back(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()

    def go_back() -> None:
        phone.evaluate("history.back()")
        phone.let_frames_pass()
        require(phone.page.url == phone.address, "Back has left the page")

    phone.press("Settings")
    go_back()
    wait_for_control(phone, "Classic")
    start_classic(phone)
    go_back()
    wait_for_control(phone, "Resume")
    phone.press("Settings")
    go_back()
    wait_for_control(phone, "Resume")

    # A reload opens on the title, wherever the history stands.
    phone.reload()
    phone.evaluate("setTimeout(() => history.back())")
    phone.wait_for("Back to leave the title", lambda: phone.page.url == "about:blank")


def keys(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    phone.evaluate("addEventListener('keydown', (it) => (window.lastKey = it), { capture: true })")

    # It stands in for the address bar, which a headless browser lacks.
    phone.evaluate("void document.body.append(document.createElement('button'))")

    def is_swallowed(key: str) -> bool:
        phone.evaluate("document.querySelector('canvas').focus()")
        phone.page.keyboard.press(key)
        return bool(phone.evaluate("lastKey.defaultPrevented"))

    for key in ("ArrowDown", "F3"):
        require(is_swallowed(key), f"{key} has not reached the game")
    for key in ("F6", "Alt+d", "Alt+ArrowLeft", "Shift+Tab", "Tab"):
        require(not is_swallowed(key), f"the game has swallowed {key}")
    require(phone.evaluate("document.activeElement.tagName") == "BUTTON", "the focus cannot leave")


def end_a_run_of_drift(phone: Phone) -> None:
    def has_ended() -> bool:
        """The hardest pushes soon use the energy up."""
        phone.page.keyboard.down("ArrowUp")
        phone.let_frames_pass(30)
        phone.page.keyboard.up("ArrowUp")
        phone.page.keyboard.press("Space")
        return "Download replay" in phone.shown_controls()

    phone.wait_for("a result", has_ended)


def persist(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    phone.press("Drift")
    require(phone.evaluate("spies.persists") == 0, "storage was asked to persist before a result")
    end_a_run_of_drift(phone)
    asked = phone.evaluate("spies.persists")
    require(asked == 1, f"storage was asked to persist {asked} times")


def rotate(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    start_classic(phone)
    drop(phone, 1)
    phone.let_frames_pass(60)
    before = phone.wait_for_run("the run", lambda _: True)["inputs"]

    def touch(kind: str, *points: Point) -> None:
        places = [{"x": x, "y": y} for x, y in points]
        phone.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})
        phone.let_frames_pass()

    touch("touchStart", TANK)
    phone.page.set_viewport_size({"width": HEIGHT, "height": WIDTH})
    phone.let_frames_pass()
    touch("touchMove", (HEIGHT / 2, WIDTH / 2))
    touch("touchEnd")
    after = phone.wait_for_run("the run", lambda _: True)["inputs"]
    require(after == before, f"the press has outlived the turn, and given {after[-1]}")
    drop(phone, len(before) + 1, at=(HEIGHT / 2, WIDTH / 2))


def fullscreen(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()

    def wait_for_both(is_on: bool) -> None:
        def agree() -> bool:
            switch = b"fullscreen = true" in phone.stored().get("settings.toml", b"")
            return is_on == switch == phone.evaluate("document.fullscreenElement !== null")

        phone.wait_for(f"the screen and its switch to be {'on' if is_on else 'off'}", agree)
        phone.let_frames_pass()

    phone.press("Settings")
    for leave in (lambda: phone.evaluate("document.exitFullscreen()"), phone.reload):
        phone.press("Fullscreen")
        wait_for_both(True)
        leave()
        wait_for_both(False)


def fast_gpu(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    asked = phone.evaluate("spies.powerPreferences")
    require(asked == ["high-performance"] * 2, f"the page and the game have asked for {asked}")
