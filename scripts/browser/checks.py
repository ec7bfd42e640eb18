"""Plays the browser's version in Chromium. scripts/check-web runs it."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import of_browser
import of_page
import of_play
import of_reader
import of_tools
from flags import LOOPBACK_ONLY, SOFTWARE_WEBGPU
from phone import DEVICE, Failure, require
from playwright.sync_api import Error, Playwright, sync_playwright
from rig import Rig

CHECKS: dict[str, Callable[[Rig], None]] = {
    "resume": of_play.resume,
    "rings": of_play.rings,
    "drift": of_play.drift,
    "replay": of_play.replay,
    "picture": of_play.picture,
    "full-storage": of_play.full_storage,
    "lost-device": of_play.lost_device,
    "report": of_tools.report,
    "lab": of_tools.lab,
    "profiler": of_tools.profiler,
    "reader": of_reader.reader,
    "back": of_browser.back,
    "keys": of_browser.keys,
    "persist": of_browser.persist,
    "rotate": of_browser.rotate,
    "fullscreen": of_browser.fullscreen,
    "fast-gpu": of_browser.fast_gpu,
    "large-save": of_page.large_save,
    "offline": of_page.offline,
    "second-tab": of_page.second_tab,
    "no-webgpu": of_page.no_webgpu,
    "faults": of_page.faults,
}


def passes(name: str, playwright: Playwright, options: argparse.Namespace, work: Path) -> bool:
    # A profile on disk, since a private window has other storage and installs nothing.
    context = playwright.chromium.launch_persistent_context(
        work / "profile",
        executable_path=options.browser,
        args=SOFTWARE_WEBGPU + LOOPBACK_ONLY,
        **DEVICE,
    )
    rig = Rig(context, options.site, options.orbstorm, options.screenshots, work)
    began = time.monotonic()
    try:
        CHECKS[name](rig)
        complaints = [complaint for phone in rig.phones for complaint in phone.complaints]
        require(not complaints, f"the console has {complaints}")
        print(f"ok: {name} ({time.monotonic() - began:.0f} s)", flush=True)
        return True
    except (Failure, Error) as failure:
        print(f"FAILED: {name}: {failure}", flush=True)
        for phone in [phone for phone in rig.phones if not phone.page.is_closed()][-1:]:
            phone.screenshot(f"failed-{name}")
        return False
    finally:
        context.close()
        rig.server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--browser", "--orbstorm", "--site", "--screenshots"):
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("checks", nargs="*")
    options = parser.parse_args()
    for name in set(options.checks) - set(CHECKS):
        sys.exit(f"error: there is no check named {name}, only {', '.join(CHECKS)}")

    failed = []
    with sync_playwright() as playwright:
        for name in options.checks or CHECKS:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
                if not passes(name, playwright, options, Path(work)):
                    failed.append(name)
    if failed:
        sys.exit(f"error: {', '.join(failed)} failed; {options.screenshots} shows how")


if __name__ == "__main__":
    main()
