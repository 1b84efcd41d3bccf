"""Fetches and prepares a model once. After that it is used from disk, with no network."""

import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from agent4poi.domain.base import digest
from agent4poi.errors import ModelError
from agent4poi.progress import Progress


@dataclass(frozen=True)
class ModelFiles:
    """A model named as a Hugging Face repository, or as a local folder with the same files."""

    name: str
    files: Sequence[str]
    prepare: Callable[[Path, Path], None]
    """Reads those files from the first folder, and fills the second with what is loaded."""
    home: Path

    @property
    def identity(self) -> str:
        """For cache keys. A local folder's changes when its files do."""
        local = Path(self.name).expanduser()
        if not local.is_dir():
            return self.name
        stats = [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in sorted(local.rglob("*"))]
        return f"{local.resolve().name}-{digest(stats)[:12]}"

    @property
    def folder(self) -> Path:
        return self.home / "models" / re.sub(r"[^\w.-]+", "--", self.identity)

    def ensure(self, progress: Progress) -> Path:
        """The folder exists only once it is whole, so an interrupted run just starts again."""
        folder = self.folder
        if folder.is_dir():
            return folder
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(f"{folder}.lock")
            try:
                lock.acquire(timeout=0)
            except Timeout:
                progress.say(f"Waiting for another process to prepare {self.name}.")
                lock.acquire()
            try:
                if not folder.is_dir():
                    self._build(folder, progress)
            finally:
                lock.release()
        except OSError as error:
            raise ModelError(f"Cannot prepare {self.name} in {folder.parent}: {error}") from None
        return folder

    def _build(self, folder: Path, progress: Progress) -> None:
        source, download = Path(self.name).expanduser(), Path(f"{folder}.download")
        if not source.is_dir():
            source = self._download(download, progress)
        partial = Path(f"{folder}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        progress.update(f"Preparing {self.name}", 0, 1)
        self.prepare(source, partial)
        partial.rename(folder)
        progress.update(f"Preparing {self.name}", 1, 1)
        shutil.rmtree(download, ignore_errors=True)

    def _download(self, target: Path, progress: Progress) -> Path:
        from huggingface_hub import (
            get_hf_file_metadata,
            hf_hub_download,
            hf_hub_url,
            try_to_load_from_cache,
        )

        held = [try_to_load_from_cache(self.name, file) for file in self.files]
        if all(isinstance(path, str) for path in held):  # another program has fetched it already
            return Path(str(held[0]).removesuffix(str(Path(self.files[0]))))
        try:
            size = sum(get_hf_file_metadata(hf_hub_url(self.name, f)).size or 0 for f in self.files)
            progress.say(f"Downloading {self.name} ({size / 1e6:,.0f} MB), once, to {self.home}.")
            bar = _download_bar(f"Downloading {self.name} (MB)", progress)
            for file in self.files:
                hf_hub_download(self.name, file, local_dir=target, tqdm_class=bar)
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"Cannot download {self.name} from Hugging Face, and there is no folder of that "
                f"name: {cause}"
            ) from None
        return target


def _download_bar(task: str, progress: Progress) -> Any:
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            self._bytes, self._size = options.get("initial") or 0, options.get("total") or 0
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self._bytes += n or 0
            if self._size > 5e6:
                progress.update(task, round(self._bytes / 1e6), round(self._size / 1e6))

    return Bar
