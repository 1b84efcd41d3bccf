import base64
import io
import json
import shutil

import pytest
from PIL import Image

from tests.chat_server import Refusal


def draw(path, shade=0, kind="JPEG", taken=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    exif = Image.Exif()
    if taken:
        exif.get_ifd(0x8769)[0x9003] = taken
    Image.effect_noise((64, 64), 1 + shade).save(path, kind, exif=exif)
    return path


def described(cli, venue):
    evidence = cli("venues", venue, "--json").json["evidence"]
    return [(item["text"], item["time"]) for item in evidence]


@pytest.fixture(autouse=True)
def venues(cli, table):
    rows = [{"id": "-a_1", "name": "Ash"}, {"id": "b", "name": "Birch Café"}]
    cli("import", "venues", table("venues.csv", rows))


def test_a_folder_is_read_by_its_names_and_bad_files_are_reported(cli, tmp_path):
    folder = tmp_path / "photos"
    draw(folder / "-a_1.jpg", kind="PNG")
    draw(folder / "b (2).JPG")
    draw(folder / "birch cafe" / "IMG_7.jpg")
    draw(folder / "stranger.jpg")
    whole = draw(folder / "b_3.jpg")
    whole.write_bytes(whole.read_bytes()[:-200])
    Image.new("1", (9000, 9000)).save(folder / "b_4.png")
    with (folder / "b_5.jpg").open("wb") as huge:
        huge.truncate(40 << 20)
    (folder / "b_6.jpg").symlink_to(draw(tmp_path / "private.jpg"))

    report = cli("import", "photos", folder, "--json").json
    assert report["read"]["images"]["added"] == 3
    reasons = {remark["example"]: remark["reason"] for remark in report["skipped"]}
    for name, cause in {
        "stranger.jpg": "no venue",
        "b_3.jpg": "broken",
        "b_4.png": "megapixels",
        "b_5.jpg": "30 MB",
        "b_6.jpg": "outside",
    }.items():
        assert cause in reasons[name]


def test_a_table_cannot_point_outside_its_folder_or_at_a_server(cli, table, server, tmp_path):
    private = draw(tmp_path / "private.jpg")
    draw(tmp_path / "in" / "sub" / "own.jpg")
    paths = ["sub\\own.jpg", "../private.jpg", str(private), f"file://{private}", server.url]
    file = table("in/photos.csv", [{"venue_id": "b", "path": path} for path in paths])
    report = cli("import", "photos", file, "--json").json
    assert report["read"]["images"]["added"] == 1
    assert {r["reason"].split()[0]: r["count"] for r in report["skipped"]} == {
        "outside": 2,
        "an": 2,
    }


def test_yelps_folder_says_whose_each_image_is(cli, server, tmp_path):
    draw(tmp_path / "yelp" / "photos" / "p1.jpg")
    (tmp_path / "yelp" / "photos.json").write_text(
        json.dumps({"photo_id": "p1", "business_id": "b"})
    )
    cli("import", "photos", "yelp")
    server.script = lambda call: "A patio."
    cli("describe", *server.options, "--no-index")
    [photo] = cli("venues", "b", "--json").json["evidence"]
    assert photo["source"] == "Yelp, described by scripted"


def test_each_image_is_described_once_and_a_failure_is_left_for_next_time(cli, server, tmp_path):
    first = draw(tmp_path / "photos" / "ash.jpg", taken="2021:05:06 07:08:09")
    shutil.copy(first, tmp_path / "photos" / "b_1.jpg")
    draw(tmp_path / "photos" / "b_2.jpg", shade=50)
    cli("import", "photos", "photos")

    def describe(*options):
        return cli("describe", *server.options, *options, "--json")

    server.script = lambda call: Refusal(400, "This model takes no images.")
    assert "takes no images" in describe().error
    assert described(cli, "ash") == []

    server.script = lambda call: "A sunny patio with tables outside."
    assert describe("--limit", "1").json["remaining"] == 1
    server.script = lambda call: "A long bar."
    sent = server.take_calls()[-1].data[0]["image_url"]["url"].partition(",")[2]
    assert not Image.open(io.BytesIO(base64.b64decode(sent))).getexif()
    describe()
    cli("import", "photos", "photos", "--sync")
    describe()
    assert len(server.calls) == 1
    assert described(cli, "ash") == [("A sunny patio with tables outside.", "2021-05-06T07:08:09")]
    assert len(described(cli, "b")) == 2

    [verdict] = cli("ask", "ash", "Is there outdoor seating?", "--json").json
    assert (verdict["evidence"][0]["modality"], verdict["evidence"][0]["date"]) == (
        "photo",
        "2021-05-06",
    )

    draw(first, shade=90)
    cli("import", "photos", "photos")
    assert described(cli, "ash") == []
    draw(first, shade=20)
    assert "changed since" in describe().json["failed"][0]["reason"]


def test_the_local_model_describes_a_real_photo(cli, real_data, tmp_path):
    pytest.importorskip("transformers", reason="needs the vision extra")
    (tmp_path / "photos").mkdir()
    pizza = real_data / "photos-santa-barbara" / "-BdYhP-12elmFV7oB1iv4A.jpg"
    shutil.copy(pizza, tmp_path / "photos" / "b.jpg")
    cli("import", "photos", "photos")
    assert cli("describe", "--json").json["described"] == 1
    [verdict] = cli("ask", "b", "Does it serve pizza?", "--json").json
    assert "pizza" in verdict["evidence"][0]["text"]
    assert "SmolVLM" in verdict["evidence"][0]["source"]
