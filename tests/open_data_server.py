"""Nominatim, Overpass and the MediaWiki API on loopback, serving an invented town."""

import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

DROP = "drop"
TOWN = {
    "name": "Wrenford",
    "display_name": "Wrenford, Nowhere",
    "lat": "38.75",
    "lon": "-9.1",
    "boundingbox": ["38.68", "38.82", "-9.14", "-9.06"],
}


def node(number, name, lat, **tags):
    tags = {"name": name, "amenity": "cafe", **tags}
    return {"type": "node", "id": number, "lat": lat, "lon": -9.11, "tags": tags}


def mapped(number, name, south, north=None, **tags):
    """A node or, with a northern end, a way."""
    element = {"type": "way" if north else "node", "id": number, "tags": {"name": name, **tags}}
    box = {"minlat": south, "minlon": -9.12, "maxlat": north, "maxlon": -9.12}
    return element | ({"bounds": box} if north else {"lat": south, "lon": -9.12})


MAPPED = [
    mapped(10, "Wren Hill", 38.72, place="suburb"),
    mapped(11, "Wren Hill", 38.721, railway="station"),
    mapped(12, "Wren Infirmary", 38.73, 38.732, amenity="hospital"),
    mapped(13, "Wren Street", 38.74, 38.755, highway="primary"),  # it reaches into two tiles
    mapped(14, "Wren Street", 38.755, 38.77, highway="secondary"),
    mapped(15, "Wren Alley", 38.74, 38.741, highway="service"),
]
ELEMENTS = [
    node(1, "Café Ash", 38.7, internet_access="wlan"),
    {
        "type": "way",
        "id": 1,
        "bounds": {"minlat": 38.7, "minlon": -9.11, "maxlat": 38.7002, "maxlon": -9.11},
        "tags": node(0, "Café Ash", 0)["tags"],
    },
    node(2, "Chain", 38.8),
    node(3, "Chain", 38.8008),
]
PAGES = {
    "Wrenford": "{{geo|38.75|-9.1}}\n==Cope==\n{{listing|name=Consulate|lat=38.7|long=-9.1}}",
    "Wrenford/North": "{{geo|38.8|-9.1}}{{see|name=Tower|content=Tall.}}"
    "{{see|name=Far|lat=40|long=-9}}",
    "Wrenford/South": "{{drink|name=Ash|lat=38.7002|long=-9.11"
    "|hours=8AM-6PM daily|content=Very quiet.}}",
}


class OpenDataServer:
    """`faults[service]` holds what its next requests get: DROP, or a status, body and headers."""

    def __init__(self):
        self.requests = []
        self.faults = defaultdict(list)
        self.elements, self.pages = [*MAPPED, *ELEMENTS], dict(PAGES)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def nominatim(self, fields):
        return [TOWN] if fields["q"] == "Wrenford" and fields["format"] == "jsonv2" else []

    def overpass(self, fields):
        bounds = re.search(r"\[bbox:(.*?)\]", fields["data"])[1]
        south, west, north, east = map(float, bounds.split(","))
        found = []
        for union, modes in re.findall(r";\((.*?;)\);out ([a-z ]+)(?=;)", fields["data"]):
            filters = re.findall(r'(nwr|way)\["(\w+)"~"(.*?)"\]\["name"\];', union)
            for element in self.elements:
                low, left, high, right = _box(element)
                is_inside = low <= north and south <= high and left <= east and west <= right
                if is_inside and any(
                    types in ("nwr", element["type"])
                    and re.search(values, element["tags"].get(key, ""))
                    for types, key, values in filters
                ):
                    found.append(_printed(element, modes.split()))
        return {"version": 0.6, "elements": found}

    def wikivoyage(self, fields):
        """One result at a time, so that every list takes several pages."""
        if fields.get("list") == "geosearch":
            assert int(fields["gsradius"]) <= 10_000
            return {"query": {"geosearch": [{"title": title} for title in list(self.pages)[:1]]}}
        if fields.get("list") == "allpages":
            titles, mark = [t for t in self.pages if t.startswith(fields["apprefix"])], "apcontinue"
        else:
            titles, mark = fields["titles"].split("|"), "rvcontinue"
        at = int(fields.get(mark, 0))
        pages = [{"title": title} for title in titles]
        for page in pages[at : at + 1] if mark == "rvcontinue" else ():
            text = self.pages.get(page["title"])
            page |= (
                {"revisions": [{"slots": {"main": {"content": text}}}]}
                if text
                else {"missing": True}
            )
        found = {"pages": pages} if mark == "rvcontinue" else {"allpages": pages[at : at + 1]}
        more = {"continue": {mark: str(at + 1), "continue": "||"}} if titles[at + 1 :] else {}
        return {"query": found, **more}


def _box(element):
    if box := element.get("bounds"):
        return box["minlat"], box["minlon"], box["maxlat"], box["maxlon"]
    return (element["lat"], element["lon"]) * 2


def _printed(element, modes):
    """A way has a position only with `center` or `bb`, and a node has none with `tags`."""
    shown = {key: element[key] for key in ("type", "id", "tags")}
    south, west, north, east = _box(element)
    if element["type"] == "node":
        return shown if "tags" in modes else element
    if "center" in modes:
        return shown | {"center": {"lat": (south + north) / 2, "lon": (west + east) / 2}}
    return element if "bb" in modes else shown


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, address = self.server.owner, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        service, fields = address.path.strip("/"), dict(parse_qsl(body or address.query))
        owner.requests.append((service, fields, self.headers["User-Agent"]))
        fault = owner.faults[service].pop(0) if owner.faults[service] else None
        if "python" in self.headers["User-Agent"]:
            fault = 406, "<html>Not Acceptable</html>", {}
        status, reply, headers = (
            (200, getattr(owner, service)(fields), {}) if fault in (None, DROP) else fault
        )
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content[:-5] if fault == DROP else content)

    do_POST = do_GET

    def log_message(self, *_):
        pass
