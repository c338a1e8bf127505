"""Write a set of files so that either all of them arrive or none does."""

import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, named relative to `folder`, in order. A failure undoes it all."""
    wanted = {parent for name in files for parent in (folder / name).parents} | {folder}
    new_folders = sorted(parent for parent in wanted if not parent.exists())
    moves: list[tuple[Path, Path]] = []
    stage = None

    def move(source: Path, target: Path) -> None:
        source.replace(target)
        moves.append((source, target))

    try:
        for parent in new_folders:
            parent.mkdir()
        stage = Path(tempfile.mkdtemp(prefix=".writing-", dir=folder))
        for number, content in enumerate(files.values()):
            (stage / f"new-{number}").write_bytes(content)
        for number, name in enumerate(files):
            if (folder / name).is_file():
                move(folder / name, stage / f"old-{number}")
            move(stage / f"new-{number}", folder / name)
    except BaseException:
        for source, target in reversed(moves):
            target.replace(source)
        if stage:
            shutil.rmtree(stage)
        for parent in reversed(new_folders):
            with suppress(OSError):
                parent.rmdir()
        raise
    shutil.rmtree(stage)


def check_folder(folder: Path) -> None:
    """Refuse, before any long work, a destination that cannot be a folder."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise ValueError(f"{nearest} is a file, so --out cannot be {folder}")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise ValueError(f"cannot write in {nearest}: {error.strerror}") from None
