"""The field names of other people's exports. A dot leads into an object."""

from collections.abc import Mapping
from typing import NamedTuple


class Provider(NamedTuple):
    name: str
    marks: str
    """Any of these headings gives its export away. `a+b` needs both."""
    venues: Mapping[str, str]
    """For each of our columns, its headings in order of preference."""
    reviews: Mapping[str, str] = {}
    more_categories: str = ""
    unused: str = ""
    """How the fields start that say nothing of what a place is like."""
    credit: str | None = None
    rating_scale: int | None = None


PROVIDERS = (
    Provider(
        "Overture",
        "names.primary names+categories names+addresses names+geometry names+confidence",
        {
            "name": "names.primary names",
            "category": "categories.primary categories.main categories taxonomy.primary "
            "basic_category",
            "address": "addresses",
        },
        more_categories="categories.alternate taxonomy.primary taxonomy.alternates basic_category",
        unused="names categories bbox sources version confidence theme type taxonomy socials "
        "emails filename brand.wikidata brand.names.common brand.names.rules",
        credit="Overture Maps Foundation",
    ),
    Provider(
        "Foursquare",
        "fsq_place_id fsq_id fsq_category_labels",
        {
            "id": "fsq_place_id fsq_id",
            "category": "fsq_category_labels categories",
            "address": "address location.formatted_address location.address",
            "position": "geom",
            "review_count": "stats.total_ratings",
        },
        unused="fsq_category_ids date_created date_refreshed placemaker_url bbox facebook_id "
        "admin_region post_town po_box link dt location related_places distance",
        credit="Foursquare",
        rating_scale=10,
    ),
    Provider(
        "Google Takeout",
        "google_maps_url+date google_maps_url+location.name google_maps_url+published",
        {
            "name": "location.name location.business_name title",
            "address": "location.address",
        },
        {
            "venue_id": "location.name",
            "text": "review_text_published",
            "rating": "five_star_rating_published",
        },
        unused="date published updated google_maps_url location questions review_text_published",
    ),
    Provider(
        "Outscraper",
        "google_id working_hours+place_id business_status+place_id+reviews review_datetime_utc",
        {
            "id": "place_id google_id",
            "address": "full_address address",
            "hours": "working_hours working_hours_old_format",
            "price": "range",
            "review_count": "reviews",
        },
        {
            "venue_id": "place_id google_id name",
            "id": "review_id",
            "date": "review_timestamp review_datetime_utc",
            "rating": "review_rating",
        },
        more_categories="type subtypes",
        unused="query google_id cid kgmid h3 plus_code reviews_ photo street_view logo owner_ "
        "location_ working_hours_ other_hours popular_times time_zone verified posts "
        "name_for_emails area_service booking_ order_links reservation_links menu_link located_",
    ),
    Provider(
        "Apify's Google Maps scraper",
        "totalScore categoryName+title placeId+title publishedAtDate",
        {
            "name": "title",
            "category": "categories categoryName",
            "rating": "totalScore",
            "review_count": "reviewsCount",
        },
        {"id": "reviewId", "date": "publishedAtDate", "user_id": "reviewerId", "rating": "stars"},
        more_categories="categoryName",
        unused="cid fid kgmid rank search scrapedAt url image reviewsDistribution reviewsTags "
        "peopleAlsoSearch popularTimes plusCode claimThisBusiness isAdvertisement phoneUnformatted "
        "placesTags hotelAds gasPrices googleFoodUrl questionsAndAnswers updatesFromCustomers "
        "webResults orderBy bookingLinks tableReservationLinks ownerUpdates language",
    ),
    Provider(
        "Tripadvisor",
        "address_obj address_obj.address_string address_obj.street1 location_id+category.name "
        "location_id+web_url location_id+published_date",
        {
            "id": "location_id",
            "category": "category.localized_name category.name category",
            "address": "address_obj.address_string address_obj address_obj.street1",
        },
        {"venue_id": "location_id", "date": "published_date", "user_id": "user.username"},
        more_categories="cuisine subcategory",
        unused="address_obj category ancestors web_url write_review see_all_photos rating_image "
        "ranking_data review_rating_count subratings photo_count trip_types timezone awards "
        "neighborhood_info distance bearing groups",
        credit="Tripadvisor",
    ),
)
