"""A headless Chromium that fetches nothing on its own account."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
)


def open_chromium():
    """Raises FileNotFoundError where Chromium or its driver is not on PATH."""
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    driver = shutil.which("chromedriver")
    if not (browser and driver):
        raise FileNotFoundError("Install chromium and chromedriver, and put them on PATH.")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in _FLAGS:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # Given a driver's path, Selenium never runs its manager, which downloads and reports usage.
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def set_window(driver, width, height):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


class Page:
    """What a reader does with an open report."""

    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.wait(lambda: self.all(selector))[0]

    def texts(self, selector):
        script = "return Array.from(document.querySelectorAll(arguments[0]), n => n.textContent)"
        return self.driver.execute_script(script, selector)

    def visible_text(self):
        return self.driver.execute_script("return document.body.innerText")

    def press(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda _: condition())
