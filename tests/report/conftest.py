import pytest

from plagscope.model.ids import addresses
from plagscope.report import write_report


@pytest.fixture
def show(page, tmp_path):
    """Opens a report from a file, at a view of the submission of that number."""

    def opened(report, number=None, view="submission", write=write_report):
        address = write(report, tmp_path / "out").as_uri()
        names = [document.name for document in report.documents]
        return page.open(f"{address}#{view}/{addresses(names)[number - 1]}" if number else address)

    return opened
