"""Has a vision model describe the catalogue's images, once each."""

import base64
from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Protocol

from agent4poi.domain.base import Value
from agent4poi.domain.photo import Photo
from agent4poi.errors import ModelError, ReplyError
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.endpoints import from_object, from_settings
from agent4poi.progress import Progress
from agent4poi.prompts import Prompts
from agent4poi.settings import Settings
from agent4poi.sources.photos.images import BadImage, as_jpeg, picture
from agent4poi.sources.report import Remark
from agent4poi.store import inventory, tables
from agent4poi.store.batches import batches
from agent4poi.store.catalogue import Catalogue

if TYPE_CHECKING:
    from PIL.Image import Image

LOCAL_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
_SIZE = 1024  # pixels a side; more costs tokens and shows nothing more of a room
_HOPELESS = 4  # images that fail, with none described, before the run gives up


class Describer(Protocol):
    name: str
    batch: int

    def describe(self, images: Sequence["Image"]) -> Sequence[str | ReplyError]: ...


class Described(Value):
    described: int
    """Distinct images. Copies share a description."""
    remaining: int
    venues: list[str]
    failed: tuple[Remark, ...] = ()
    model: str


class ChatDescriber:
    def __init__(self, client: Client) -> None:
        self.name, self.batch = client.endpoint.name.rsplit(" at ", 1)[0], client.concurrency
        self._client = client

    def describe(self, images: Sequence["Image"]) -> list[str | ReplyError]:
        with ThreadPoolExecutor(self.batch) as pool:
            return list(pool.map(self._one, images))

    def _one(self, image: "Image") -> str | ReplyError:
        url = f"data:image/jpeg;base64,{base64.b64encode(as_jpeg(image)).decode()}"
        try:
            return self._client.look("describe", url)
        except ReplyError as error:
            return error


def make_describer(model: Any, settings: Settings, progress: Progress) -> Describer:
    """The reasoner's model is not the default here: it may not see, and it may cost."""
    if model is not None and not isinstance(model, str):
        return ChatDescriber(
            Client(from_object(model, settings), settings, Prompts(settings.prompts))
        )
    provider, _, name = (model or "local").partition(":")
    if provider in ("local", "embedded"):
        from agent4poi.sources.photos.local_vision import LocalDescriber

        return LocalDescriber(
            name or LOCAL_MODEL, settings.home, Prompts(settings.prompts), progress
        )
    named = settings.model_copy(update={"model": model})
    return ChatDescriber(Client(from_settings(named), named, Prompts(settings.prompts)))


def describe_photos(
    catalogue: Catalogue,
    describer: Describer,
    limit: int | None,
    progress: Progress,
    only: Collection[str] | None = None,
) -> Described:
    """Each batch is saved as it is finished. An image that fails is left for the next run."""
    copies: dict[str, list[Photo]] = {}
    among = [] if only is None else [tables.photos.c.checksum.in_(only)]
    for photo in inventory.photos(catalogue, tables.photos.c.description.is_(None), *among):
        copies.setdefault(photo.checksum, []).append(photo)
    chosen = list(copies)[:limit]
    failed: dict[str, list[str]] = {}
    tally: Counter[str] = Counter()
    venues: set[str] = set()
    for batch in batches(chosen, describer.batch):
        progress.update("Describing photos", tally.total(), len(chosen))
        replies: dict[str, str | Exception] = {}
        images = {}
        for checksum in batch:
            try:
                images[checksum] = picture(copies[checksum], _SIZE)
            except BadImage as error:
                replies[checksum] = error
        if images:
            replies |= zip(images, describer.describe(list(images.values())), strict=True)
        for checksum, reply in replies.items():
            tally[_outcome(reply)] += 1
            if not isinstance(reply, str):
                failed.setdefault(str(reply), []).append(copies[checksum][0].path)
        venues |= _save(catalogue, replies, describer.name)
        if not tally["described"] and tally["refused"] >= min(_HOPELESS, len(chosen)):
            raise ModelError(f"No image could be described. Can the model see? {[*failed][-1]}")
    progress.update("Describing photos", len(chosen), len(chosen))
    return Described(
        described=tally["described"],
        remaining=len(copies) - tally["described"],
        venues=sorted(venues),
        failed=tuple(
            Remark(kind="images", reason=reason, count=len(paths), example=paths[0])
            for reason, paths in failed.items()
        ),
        model=describer.name,
    )


def _outcome(reply: str | Exception) -> str:
    if isinstance(reply, str):
        return "described"
    return "unreadable" if isinstance(reply, BadImage) else "refused"


def _save(catalogue: Catalogue, replies: dict[str, str | Exception], model: str) -> set[str]:
    """The photos are read again, since one may have been removed while the model worked."""
    texts = {checksum: text for checksum, text in replies.items() if isinstance(text, str)}
    query = tables.selecting(Photo).add_columns(tables.photos.c.origin)
    with catalogue.writing() as writer:
        rows = writer.connection.execute(query.where(tables.photos.c.checksum.in_(texts))).all()
        for row in rows:
            fields = dict(row._mapping) | {"description": texts[row.checksum], "describer": model}
            origin = fields.pop("origin")
            photo = Photo(**fields)
            writer.write([photo], origin)
            if evidence := photo.evidence():
                writer.write([evidence], origin)
    return {row.venue_id for row in rows}
