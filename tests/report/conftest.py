import pytest

from plagscope.report import write_report
from tests.report.browser import Page, open_chromium, set_window


@pytest.fixture(scope="session")
def chromium():
    try:
        driver = open_chromium()
    except FileNotFoundError as error:
        pytest.skip(str(error))
    yield driver
    driver.quit()


@pytest.fixture
def show(chromium, tmp_path):
    """Opens a report. The test fails if the page logs an error, as a blocked request does."""

    def opened(report, submission=None, write=write_report):
        address = write(report, tmp_path / "out").as_uri()
        chromium.get(f"{address}#submission-{submission}" if submission else address)
        return Page(chromium)

    set_window(chromium, 1300, 900)
    chromium.get_log("performance")
    yield opened
    chromium.execute_script("localStorage.clear()")
    assert chromium.get_log("browser") == []
