"""Tells a thing that a place could offer ("ceviche") from the rest of what people say ("honestly").

A linear probe on the sentence embeddings, fitted on first use to the examples below.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from agent4poi.models.encoder import Vectors
from agent4poi.search.embeddings import EmbeddingIndex

_OFFERED = """
paella, dumplings, bao, pad see ew, al pastor, bun cha, kimchi, mochi, dosa, gyoza, char siu,
tom kha, carne asada, pierogi, jerk, injera, fried chicken, pancakes, curry, pho, lobster roll,
cheesecake, croissants, soup, waffles, burritos, ribs, wings, salad, noodles, crepes, donuts,
poke bowl, schnitzel, fondue, nachos, clam chowder, lamb, tofu, cheese, chocolate, pie, fries,
mussels, avocado toast, cinnamon rolls, tiramisu, empanadas, pretzels, eggs, chai, cider, sake,
mezcal, margaritas, lemonade, hot cocoa, whisky, champagne, oat milk, decaf, kombucha, milkshake,
ethiopian, cuban, polish, moroccan, cajun, german, filipino, brazilian, organic, dairy, nuts,
buffet, tasting menu, sofas, booths, hammocks, showers, lockers, elevator, changing table, printer,
kitchenette, balcony, shuttle, laundry, hot tub, fountain, waterfall, lighthouse, bridge, castle,
cathedral, temple, ruins, tower, lake, forest, cave, flowers, redwoods, whales, birds, cats, horses,
butterflies, fossils, planets, aviation, ships, railways, photography, architecture, ceramics,
science, technology, war, ancient egypt, jazz, blues, opera, ballet, comedy, poetry, punk, salsa,
drag show, trivia, magic, chess, video games, bowling, golf, tennis, climbing, surfing, swimming,
skating, fishing, camping, sailing, boat tour, yoga, cooking class, guided tour, roller coaster,
carousel, haircut, manicure, tattoo, bike rental, antiques, jewellery, shoes, toys, comics,
furniture, plants, stationery, spices, guitars, maps, vintage, handmade crafts, gay, retro, rustic,
minimalist, victorian, heated, natural light, pharmacy, laundromat, barber, bank, atm, clinic,
repair, car wash, post office, records, second hand, covered
"""
_TALK = """
haha, omg, btw, tbh, idk, pls, ugh, yay, hmm, wow, dude, man, mate, gonna, kinda, anyway, whenever,
however, whoever, instead, besides, apart, else, otherwise, unless, although, except, despite,
ahead, back, forward, straight, exactly, literally, apparently, obviously, lately, finally, usually,
somehow, first, second, last, five, seven, dozen, half, both, couple, several, entire, main, extra,
major, huge, little, large, high, low, short, early, hard, easy, sure, happy, glad, tired, sick,
bored, sad, stressed, excited, worried, picky, desperate, keen, awful, weird, crazy, important,
different, actual, old, young, warm, cold, wet, weather, rain, snowing, traffic, job, exam, project,
flight, deadline, appointment, shift, life, mess, problem, reason, point, chance, plan, deal, issue,
matter, fact, part, rest, end, start, mission, goal, rule, budget, money, wallet, phone, bag, head,
feet, hands, face, mouth, home, house, door, floor, street, block, corner, office, hotel room,
uncle, aunt, cousin, roommate, neighbour, guy, girl, lady, ladies, lads, guests, visitors,
reviewers, regulars, expert, enthusiast, snob, nerd, student, owner, summer, winter, month, year,
vacation, yesterday, minutes, walk in, pull up, turn, bring, carry, send, drop, pick, hold, stand,
stick, wander, wait, run, running, driving, moving, coming, leaving, waiting, saying, talking,
raving, asking, telling, showing, making, giving, calling, checking, sharing, killing, dying,
trying, figure, guess, bet, suppose, mean, means, seems, sounds, gets, fit, suit, counts, depends,
happen, start, finish, lose, miss, forget, remember, hear, heard, told, found, built, set, called,
stuck, done, packed with, designed, meant, included, worth, able, ready, far, close, anywhere else,
downtown, uptown, london, chicago, california, campus, station, pictures, comments, ratings,
feedback, stuff like, big time, top notch, real quick, wind down
"""
_RIDGE = 0.5


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(" ".join(item.split()) for item in text.split(",")))


class ThingProbe:
    def __init__(self, index: EmbeddingIndex) -> None:
        self._index = index

    def scores(self, phrases: Sequence[str]) -> list[float]:
        """About 1 for something on offer, and about -1 for talk."""
        scores: list[float] = (
            self._index.texts(phrases) @ self._weights[:-1] + self._weights[-1]
        ).tolist()
        return scores

    @cached_property
    def _weights(self) -> Vectors:
        offered, talk = _listed(_OFFERED), _listed(_TALK)
        vectors = self._index.encoder.embed_fixed([*offered, *talk])
        inputs = np.column_stack([vectors, np.ones(len(vectors))])
        targets = np.array([1.0] * len(offered) + [-1.0] * len(talk))
        gram = inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1])
        return np.linalg.solve(gram, inputs.T @ targets).astype(np.float32)
