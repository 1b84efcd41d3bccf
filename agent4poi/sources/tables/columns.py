"""The columns of each kind of table, and the headings that people give them."""

from typing import Literal

from agent4poi.sources.providers.exports import PROVIDERS
from agent4poi.sources.tables.rows import Columns

Kind = Literal["venues", "reviews", "photos", "visits"]

_IDS = ("business_id", "place_id", "gmap_id", "poi_id", "restaurant_id")
_VENUE = (*_IDS, "venue", "venue_name", "place", "restaurant", "business", "business_name")
_DATE = ("time", "timestamp", "datetime", "created_at", "time_created", "posted", "published_at")
_USER = ("user", "user.id", "customer_id", "author_id")
_RATING = ("stars", "score")
_SOURCE = ("source_url", "credit")

COLUMNS: dict[Kind, Columns] = {
    "venues": Columns(
        {
            "name": ("venue_name", "title", "business_name", "place_name", "restaurant_name",
                     "venue", "restaurant", "place"),
            "id": ("venue_id", *_IDS),
            "category": ("categories", "type", "kind", "cuisine"),
            "lat": ("latitude",),
            "lon": ("lng", "long", "longitude"),
            "position": ("coordinates", "latlon", "latlng", "latlong", "lonlat", "lnglat",
                         "geometry", "wkt", "wkb", "geom", "the_geom", "wkb_geometry"),
            "address": ("full_address", "formatted_address", "street_address"),
            "hours": ("opening_hours", "opening_times", "open_hours", "business_hours",
                      "working_hours", "openingHoursSpecification"),
            "price": ("price_range", "price_level"),
            "description": ("about", "summary"),
            "rating": ("stars", "avg_rating", "average_rating"),
            "review_count": ("user_ratings_total", "number_of_reviews", "num_reviews",
                             "reviews_count", "total_reviews", "rating_count"),
            "source": _SOURCE,
        },
        ("name",),
        providers=[(provider, provider.venues) for provider in PROVIDERS],
    ),
    "reviews": Columns(
        {
            "venue_id": _VENUE,
            "text": ("review", "review_text", "comment", "body", "content"),
            "id": ("review_id",),
            "date": ("review_date", *_DATE),
            "user_id": _USER,
            "rating": _RATING,
            "source": _SOURCE,
        },
        ("venue_id", "text"),
        providers=[(provider, provider.reviews) for provider in PROVIDERS],
    ),
    "photos": Columns(
        {
            "venue_id": _VENUE,
            "description": ("caption",),
            "path": ("file", "filename", "file_path", "image", "image_path", "photo", "url"),
            "id": ("photo_id",),
            "date": ("taken", "date_taken", *_DATE),
            "user_id": _USER,
            "source": _SOURCE,
        },
        ("venue_id",),
    ),
    "visits": Columns(
        {
            "user_id": _USER,
            "venue_id": _VENUE,
            "time": ("visited_at", "visit_time", "date", *_DATE[1:], "visit_date"),
            "date": ("visit_date", "day"),
            "company": (),
            "request": (),
        },
        ("user_id", "venue_id", "time"),
    ),
}  # fmt: skip
