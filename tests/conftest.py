import os

import pytest
from hypothesis import settings

from benchmarks import corpora

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    def unpacked(name):
        try:
            return corpora.corpus(name)
        except FileNotFoundError as error:
            pytest.skip(str(error))

    return unpacked


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI: {report.longrepr}"
    return report
