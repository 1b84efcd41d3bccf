"""Describes images with SmolVLM on this machine.

Asked about seating and people, so small a model invents them even on a plate of food. So it is
asked about those only where it sees a place, and only the first sentences of a reply are kept.
"""

import re
import shutil
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent4poi.errors import ModelError, ReplyError
from agent4poi.models.model_files import ModelFiles
from agent4poi.progress import Progress
from agent4poi.prompts import Prompts

if TYPE_CHECKING:
    from PIL.Image import Image

_FILES = (
    "config.json",
    "chat_template.json",
    "generation_config.json",
    "model.safetensors",
    "preprocessor_config.json",
    "processor_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
_SENTENCE = re.compile(r"[A-Z][^\n#*]*?[.!](?=\s|$)")
_PREAMBLE = re.compile(r"^(The|This) (image|photo)( depicts| shows| features)\s+(\w)")
_PLACE_SENTENCES = 4


class LocalDescriber:
    batch = 8

    def __init__(self, name: str, home: Path, prompts: Prompts, progress: Progress) -> None:
        self.name = Path(name).name
        self._files = ModelFiles(name, _FILES, _copy, home)
        self._prompts, self._progress = prompts, progress

    def describe(self, images: Sequence["Image"]) -> list[str | ReplyError]:
        seen = [self._see(image) for image in images]
        said = [_sentences(text)[:1] for text in self._ask("describe_subject", seen, 50)]
        answers = self._ask("describe_is_place", seen, 2)
        places = [at for at, text in enumerate(answers) if not text.lower().startswith("no")]
        details = self._ask("describe_place", [seen[at] for at in places], 110) if places else []
        for at, text in zip(places, details, strict=True):
            said[at] += _sentences(text)[:_PLACE_SENTENCES]
        failure = ReplyError(f"{self.name} wrote no whole sentence about them")
        return [" ".join(dict.fromkeys(sentences)) or failure for sentences in said]

    def _see(self, image: "Image") -> Any:
        """The image as tokens. This is most of the work, so every question shares it."""
        torch, processor, model = self._loaded
        pixels = processor.image_processor([[image]], do_image_splitting=False, return_tensors="pt")
        pixels = pixels.to(model.device)
        with torch.inference_mode():
            seen = model.get_image_features(pixels.pixel_values, pixels.pixel_attention_mask)
        return seen.pooler_output[0].flatten(0, -2)

    def _ask(self, prompt: str, seen: list[Any], most_tokens: int) -> list[str]:
        from PIL import Image

        torch, processor, model = self._loaded
        content = [{"type": "image"}, {"type": "text", "text": self._prompts.text(prompt)}]
        chat = processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        blank = Image.new("RGB", (64, 64))  # only to have the places for an image's tokens laid out
        laid_out = processor(text=chat, images=blank, do_image_splitting=False, return_tensors="pt")
        tokens = laid_out.input_ids.repeat(len(seen), 1).to(model.device)
        # It warns that the penalty leaves out the prompt's words, which is as it should be.
        with torch.inference_mode(), warnings.catch_warnings(action="ignore"):
            embedded = model.get_input_embeddings()(tokens)
            embedded[tokens == model.config.image_token_id] = torch.cat(seen)
            written = model.generate(
                inputs_embeds=embedded,
                attention_mask=torch.ones_like(tokens),
                max_new_tokens=most_tokens,
                do_sample=False,
                repetition_penalty=1.1,
            )
        return [text.strip() for text in processor.batch_decode(written, skip_special_tokens=True)]

    @cached_property
    def _loaded(self) -> tuple[Any, Any, Any]:
        try:
            import torch
            import transformers
        except ImportError:
            raise ModelError(
                'The local vision model needs an extra: pip install ".[vision]" in a clone. '
                "Or name a chat model that can see, as in --model openai:gpt-4o."
            ) from None
        library: Any = transformers
        library.logging.disable_progress_bar()
        folder = self._files.ensure(self._progress)
        model = library.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
        model.to("cuda" if torch.cuda.is_available() else "cpu")
        return torch, library.AutoProcessor.from_pretrained(folder), model


def _sentences(text: str) -> list[str]:
    """The whole sentences before any list, without "The image shows"."""
    prose = re.split(r"\n\s*(?:#|\d+\.|-|\*)", text)[0]
    found = (_PREAMBLE.sub(lambda match: match[4].upper(), s) for s in _SENTENCE.findall(prose))
    return [sentence for sentence in found if sentence.count(" ") >= 2]


def _copy(source: Path, target: Path) -> None:
    for name in _FILES:
        shutil.copyfile(source / name, target / name)
