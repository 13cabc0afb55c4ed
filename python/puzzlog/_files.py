"""Where puzzlog keeps its caches, and how it writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def cache_folder() -> Path:
    """The user's cache folder, which `PUZZLOG_CACHE` overrides. It may not exist yet."""
    if chosen := os.environ.get("PUZZLOG_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("puzzlog", appauthor=False)


def prolog_folder() -> Path:
    """The folder with the `.pl` files: inside an installed package, or else in the checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "prolog"
    return installed if installed.is_dir() else package.parents[1] / "prolog"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place if the block ends well."""
    scratch = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file, text as UTF-8, so that no reader ever sees half of it."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return
    with replacing(path.resolve()) as scratch:
        scratch.write_bytes(data)
