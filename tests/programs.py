"""Files as LibreOffice, pandoc, pdfLaTeX and Chromium really write them."""

import os
import shutil
import subprocess
from pathlib import Path

import pypdfium2 as pdfium
import pytest

from plagscope.read import ocr


def _run(program, *arguments, folder):
    if shutil.which(program) is None:
        pytest.skip(f"{program} is not installed")
    subprocess.run([program, *map(str, arguments)], cwd=folder, check=True, capture_output=True)


def need_ocr(*languages):
    if fault := ocr.missing():
        pytest.skip(fault.cause)
    if absent := set(languages) - set(ocr.tesseract.languages()):
        pytest.skip(f"Tesseract lacks {', '.join(absent)}")


def pandoc(source: Path, name: str, *options: str) -> Path:
    _run("pandoc", source.name, "--output", name, *options, folder=source.parent)
    return source.with_name(name)


def libreoffice(source: Path, extension: str) -> Path:
    profile = f"-env:UserInstallation={(source.parent / 'profile').as_uri()}"
    options = ("--headless", "--convert-to", extension, "--outdir", "libreoffice")
    _run("soffice", profile, *options, source.name, folder=source.parent)
    return source.parent / "libreoffice" / f"{source.stem}.{extension}"


def pdflatex(source: Path) -> Path:
    options = ("-interaction=batchmode", "-no-shell-escape")
    _run("pdflatex", *options, source.name, folder=source.parent)
    return source.with_suffix(".pdf")


def chromium(source: Path) -> Path:
    target = source.with_suffix(".pdf")
    _run(
        "chromium",
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        "--host-resolver-rules=MAP * ~NOTFOUND",
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        f"--user-data-dir={source.parent / 'browser'}",
        *("--no-pdf-header-footer", f"--print-to-pdf={target}", source.as_uri()),
        folder=source.parent,
    )
    return target


def raw_text(pdf: Path) -> str:
    with pdfium.PdfDocument(pdf) as file:
        return " ".join(page.get_textpage().get_text_range() for page in file)
