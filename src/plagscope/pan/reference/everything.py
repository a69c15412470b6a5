"""The baseline of PAN 2009's intrinsic task: report each document whole, once."""

from plagscope.model import Span


def detect(text: str) -> list[Span]:
    return [Span(0, len(text))] if text else []
