"""Retake docs/report.png from a real check of the example class. Needs Chromium and its driver."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser import Page, open_chromium

ROOT = Path(__file__).parents[1]
CHECK = ("check", "submissions", "--sources", "readings", "--template", "template.txt")
ESSAY = "chiara.txt"


def main() -> None:
    with TemporaryDirectory() as out, open_chromium() as driver:
        command = [sys.executable, "-m", "plagscope", *CHECK, "--out", out]
        subprocess.run(command, cwd=ROOT / "examples/class", check=True)
        Page(driver).resize(1280, 760)
        driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        driver.get((Path(out) / "report.html").as_uri())
        page = Page(driver)
        driver.find_element("link text", ESSAY).click()
        page.one(".text mark:not(.idle)").click()
        driver.execute_script("scrollTo(0, 0)")
        driver.save_screenshot(str(ROOT / "docs/report.png"))


if __name__ == "__main__":
    main()
