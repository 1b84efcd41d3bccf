"""Positions and distances."""

import math

from agent4poi.errors import InputError

Position = tuple[float, float]
KM_PER_DEGREE = 111.195


def check_position(lat: float, lon: float) -> Position:
    if abs(lat) <= 90 and abs(lon) <= 180:
        return lat, lon
    hint = " Are latitude and longitude swapped?" if abs(lon) <= 90 < abs(lat) <= 180 else ""
    raise InputError(f"Latitude {lat:g}, longitude {lon:g} is not a place on Earth.{hint}")


def distance_km(a: Position, b: Position) -> float:
    """Great-circle distance, by the haversine formula."""
    lat_a, lon_a, lat_b, lon_b = map(math.radians, (*a, *b))
    chord = math.sin((lat_b - lat_a) / 2) ** 2
    chord += math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_b - lon_a) / 2) ** 2
    return math.degrees(2 * math.asin(min(1.0, math.sqrt(chord)))) * KM_PER_DEGREE


def timezone_at(position: Position) -> str | None:
    from tzfpy import get_tz  # its first use takes 0.3 s, which most requests can skip

    lat, lon = position
    return get_tz(lon, lat) or None
