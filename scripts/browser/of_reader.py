"""The check of what a screen reader finds, in the browser's accessibility tree."""

import json

from of_browser import end_a_run_of_drift
from phone import Json, Phone, require
from rig import Rig

MODES = ["Storm", "Odyssey", "Classic", "Endless", "Rings", "Drift", "Daily"]
SLIDERS = ["Volume", "Music", "Effects", "Text size"]
SWITCHES = [
    "Vibration",
    "Reduce motion",
    "Reduce flashes",
    "Colour-blind palette",
    "Fullscreen",
    "Battery saver",
]


def nodes(phone: Phone, role: str) -> dict[str, Json]:
    """Those of this role, by name, each with its properties."""
    tree = phone.devtools.send("Accessibility.getFullAXTree")["nodes"]
    return {
        node["name"]["value"]: node | {it["name"]: it["value"] for it in node["properties"]}
        for node in tree
        if not node["ignored"] and node["role"]["value"] == role
    }


def require_menu(phone: Phone, title: str, **by_role: list[str]) -> None:
    """It must have these controls, and they must be all that the game has drawn."""
    drawn = phone.shown_controls()
    require(list(nodes(phone, "dialog")) == [title], f"no dialog is named {title}")
    named = []
    for role, names in by_role.items():
        found = [name.split(":")[0] for name in nodes(phone, role)]
        require(set(names) <= set(found), f"{title} has the {role}s {found}, and not {names}")
        named += found
    require(sorted(named) == sorted(drawn), f"{title} draws {drawn}, but names {named}")


def focused(phone: Phone) -> str:
    [target] = nodes(phone, "application")["Orbstorm"]["activedescendant"]["relatedNodes"]
    names = {it["backendDOMNodeId"]: name for name, it in nodes(phone, "button").items()}
    return names[target["backendDOMNodeId"]]


def work(phone: Phone, name: str, event: str = "MouseEvent('click', { bubbles: true })") -> None:
    """As a reader does: at the element, and not at a place."""
    selector = json.dumps(f"[id][aria-label='{name}']")
    phone.evaluate(f"document.querySelector({selector}).dispatchEvent(new {event})")
    phone.let_frames_pass()


def reader(rig: Rig) -> None:
    phone = rig.phone()
    phone.open()
    require_menu(phone, "Main menu", button=["Start here", *MODES, "Scores", "Settings"])
    require(nodes(phone, "button")["Rings"]["description"]["value"], "a mode has no description")
    require(focused(phone) == "Start here", "the focus is not on the first button")
    phone.page.keyboard.press("ArrowDown")
    phone.wait_for("the focus to move", lambda: focused(phone) == "Storm")

    # A reader's click must wake the game.
    phone.wait_for("the menu to rest", lambda: phone.evaluate("spies.isAtRest()"))
    work(phone, "Settings")
    buttons = ["Frame cap", "Take the lesson", "Controls", "Tools", "Back"]
    require_menu(phone, "Settings", slider=SLIDERS, switch=SWITCHES, button=buttons)
    work(phone, "Vibration")
    require(nodes(phone, "switch")["Vibration"]["checked"]["value"] == "false", "it is still on")
    work(phone, "Effects", "KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true })")
    require(nodes(phone, "slider")["Effects"]["value"]["value"] == 90, "the slider has not moved")
    phone.screenshot("settings")
    work(phone, "Back")

    work(phone, "Drift")
    require(list(nodes(phone, "button")) == ["Pause"], "a run has no pause button")
    end_a_run_of_drift(phone)
    require_menu(phone, "Result", button=["Retry", "Replay", "Menu", "Download replay"])
    said = nodes(phone, "dialog")["Result"]["description"]["value"]
    require("Drift" in said and "points" in said, f"the result is told as {said!r}")
    require("Game over" in nodes(phone, "StaticText"), "the result's words are missing")
    require(focused(phone), "no button has the focus")
    phone.screenshot("result")
