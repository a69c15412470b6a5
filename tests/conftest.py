import os

import pytest
from hypothesis import settings

from plagscope.engine import Engine
from training import corpora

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


@pytest.fixture(scope="session")
def engine():
    opened = Engine.open()
    if opened.without_encoder:
        pytest.skip(opened.without_encoder)
    return opened


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI: {report.longrepr}"
    return report
