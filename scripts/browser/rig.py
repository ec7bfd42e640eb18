"""What one check has to work with: a fresh browser profile, its own site, and the native game."""

import shutil
import subprocess
from pathlib import Path

from phone import Phone, require
from playwright.sync_api import BrowserContext
from site_server import SiteServer


class Rig:
    def __init__(
        self, context: BrowserContext, site: Path, orbstorm: Path, screenshots: Path, work: Path
    ) -> None:
        self.context, self.orbstorm, self.screenshots = context, orbstorm, screenshots
        self.work = work
        self.server = SiteServer(Path(shutil.copytree(site, work / "game")))
        self.phones: list[Phone] = []

    def phone(self) -> Phone:
        """A new tab, with nothing loaded."""
        self.phones.append(Phone(self.context, self.server.address, self.screenshots))
        return self.phones[-1]

    def natively(self, *arguments: str | Path) -> None:
        command = [self.orbstorm, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        require(done.returncode == 0, f"orbstorm {arguments} failed: {done.stderr}")

    def record(self, run: str, policy: str = "greedy") -> Path:
        """The replay of a bot's run in the native game."""
        replay = self.work / "native.json"
        self.natively("bot", *run.split(), "--policy", policy, "--seed", "1", "--record", replay)
        return replay
