"""The replies to the prompts of the language-model baselines, and of the judge of explanations."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from agent4poi.prompts.replies import Citation, Line, Phrase

Paragraph = Annotated[str, Field(json_schema_extra={"maxLength": 500})]
Score = Annotated[int, Field(ge=1, le=5)]


class Ranking(BaseModel):
    ranking: Annotated[list[Citation], Field(min_length=1, json_schema_extra={"counted": True})]
    reason: Paragraph


class Comment(BaseModel):
    comment: Line
    phrase: Phrase


class Advice(BaseModel):
    problems: Paragraph
    fixes: Paragraph


class Pick(BaseModel):
    choice: Citation
    reason: Line


class Memories(BaseModel):
    user: Paragraph
    venue: Line


class Rating(BaseModel):
    faithfulness: Score
    coherence: Score
    utility: Score


@cache
def comments(count: int) -> type[BaseModel]:
    fields: dict[str, Any] = {f"c{n}": (Comment, ...) for n in range(1, count + 1)}
    return create_model("Comments", preferences=(Paragraph, ...), **fields)


@cache
def ratings(count: int) -> type[BaseModel]:
    fields: dict[str, Any] = {f"e{n}": (Rating, ...) for n in range(1, count + 1)}
    return create_model("Ratings", **fields)
