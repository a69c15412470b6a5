"""Blackboard: `ASSIGNMENT_USER_attempt_DATE_FILE`, and a receipt that ends in `DATE.txt`."""

import re
from os.path import commonprefix

from plagscope.read.exports.listing import Listing

_ATTEMPT = r"(?P<stem>.+?_.+?)_attempt_\d{4}(?:-\d\d){5}"
_ENTRY = re.compile(rf"{_ATTEMPT}(?:_.+|\.txt)")
_RECEIPT_NAME = re.compile(rf"{_ATTEMPT}\.txt")
_RECEIPT_START = re.compile(r"Name: .*\nAssignment: (?s:.*?)\nSubmission Field:")
_NOTHING_TYPED = "There is no student submission text data for this assignment."


def authors(folder: Listing) -> dict[str, str]:
    stems = {
        name: own["stem"]
        for name, text in folder.spellings.items()
        if (own := _ENTRY.fullmatch(text))
    }
    # Both the assignment and the user name may hold underscores.
    assignment = commonprefix(list(stems.values())).rpartition("_")[0]  # noqa: RUF071
    return {
        name: stem.partition("_")[2]
        if stem.count("_") == 1
        else stem.removeprefix(f"{assignment}_")
        for name, stem in stems.items()
    }


def is_receipt_name(name: str) -> bool:
    return _RECEIPT_NAME.fullmatch(name.rpartition("/")[2]) is not None


def typed_work(receipt: str) -> tuple[str, bool] | None:
    """What the submission field holds, and whether files came with it. None if it is no receipt."""
    receipt = receipt.replace("\r\n", "\n")
    if (start := _RECEIPT_START.match(receipt)) is None:
        return None
    field = receipt[start.end() :]
    has_files = "Original filename:" in field.rpartition("\nFiles:")[2]
    for label in ("\nFiles:", "\nComments:"):
        # The last one, as a student can type these words too.
        field = field.rpartition(label)[0] if label in field else field
    return field.strip().removeprefix(_NOTHING_TYPED).strip(), has_files
