"""The programs that are raced: our rivals in C++, and the files that `bundle` prints."""

import re
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from common import GRIDHOP, WORK, run, text_of

# For a file that does not say how to compile it.
COMPILERS = {"rs": "rustc -O --edition 2021", "cpp": "g++ -O2"}

# These rivals are a baseline built on simd_io.h, in place of swar_io.h.
ON_SIMD_IO = {
    "room_simd": "room_swar",
    "room_rows_simd": "room_rows_swar",
    "knight_bounded_simd": "knight_bounded",
    "knight_formula_simd": "knight_formula",
    "torus_simd": "torus_swar",
}

Command = tuple[str, ...]


class Submission(NamedTuple):
    program: Path
    compiler: str
    length: int


@cache
def baseline(name: str) -> str:
    program, source = WORK / name, f"benches/baselines/{ON_SIMD_IO.get(name, name)}.cpp"
    reader = ["-include", "benches/baselines/simd_io.h"] * (name in ON_SIMD_IO)
    run("g++", "-std=c++17", "-O3", "-march=native", "-static", *reader, "-o", program, source)
    return str(program)


def compiled(extension: str, text: str, compiler: str | None = None) -> Path:
    source, program = WORK / f"main.{extension}", WORK / f"submission_{zlib.crc32(text.encode()):08x}"
    source.write_text(text, "utf-8")
    run(*(compiler or COMPILERS[extension]).split(), "-o", program, source)
    return program


@cache
def submission(options: str) -> Submission:
    """Built as its opening comment says, which for a judge is with that judge's flags."""
    text = text_of(GRIDHOP, "bundle", *options.split()) + "\n"
    if stated := re.search(r"^//.*?((?:g\+\+|rustc) .*?) ?main\.(\w+)", text, re.MULTILINE):
        compiler, extension = stated.groups()
    else:
        extension = options.rpartition(".")[2]
        compiler = COMPILERS[extension]
    return Submission(compiled(extension, text, compiler), compiler, len(text.encode()))


def command(name: str) -> Command:
    """For `gridhop ARGUMENTS`, `bundle OPTIONS`, or a baseline and its arguments."""
    first, *rest = name.split()
    if first == "bundle":
        return (str(submission(" ".join(rest)).program),)
    return (str(GRIDHOP) if first == "gridhop" else baseline(first), *rest)
