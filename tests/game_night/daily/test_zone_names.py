"""What `/settings timezone` suggests and takes."""

import pytest

from bot.service.zones.lookup import UnknownZone, read_zone, zones_like
from bot.service.zones.names import POPULOUS

CLEAR = {
    "Asia/Shanghai": "UTC+8|utc +8|GMT+08|+08:00|+0800|ＵＴＣ＋８|(UTC+08:00)|Beijing|北京",
    "Asia/Kolkata": "GMT+5:30|+530|UTC+5.5|UTC+5.30|Delhi|new delhi|Mumbai",
    "Asia/Kathmandu": "UTC+5:45|+5,75",
    "America/St_Johns": "UTC-3:30|UTC−3:30|UTC–03:30",
    "America/Sao_Paulo": "UTC-3|São Paulo|Brasilia|BRT",
    "Asia/Tokyo": "JST|jst|UTC+9|Osaka",
    "America/Los_Angeles": "PST|PDT|San Francisco",
    "Europe/Berlin": "CEST|Munich|München",
    "Europe/Moscow": "MSK|St. Petersburg|москва",
    "UTC": "utc|UTC+0|-00:00",
}


@pytest.mark.parametrize("zone", CLEAR)
def test_clear_text_is_suggested_first_and_taken_without_the_list(zone):
    for typed in CLEAR[zone].split("|"):
        assert (zones_like(typed)[0], read_zone(typed)) == (zone, zone), typed


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("IST", "Asia/Kolkata Asia/Jerusalem Europe/Dublin"),
        ("CST", "Asia/Shanghai America/Chicago"),
        ("UTC-5", "America/New_York America/Bogota"),
        ("UTC+1", "Africa/Lagos Europe/Berlin"),
        ("Hyderabad", "Asia/Kolkata Asia/Karachi"),
        ("korea", "Asia/Seoul"),
        ("san fr", "America/Los_Angeles"),
        ("UTC-", "America/New_York"),
        ("UTC+5:3", "Asia/Kolkata"),
    ],
)
def test_ambiguous_or_unfinished_text_is_only_suggested(typed, first):
    assert zones_like(typed)[: len(first.split())] == first.split()
    with pytest.raises(UnknownZone):
        read_zone(typed)


@pytest.mark.parametrize("typed", ["UTC+15", "UTC+8:61", "UTC++8", "Etc/GMT+5", "XYZ"])
def test_other_text_finds_nothing(typed):
    assert zones_like(typed) == []
    with pytest.raises(UnknownZone):
        read_zone(typed)


def test_a_summer_offset_suggests_its_zones_too():
    assert "America/New_York" in zones_like("UTC-4")[:25]
    assert "Europe/Berlin" in zones_like("UTC+2")[:25]


@pytest.mark.parametrize(
    ("typed", "first"), [("CET", "Europe/Berlin"), ("EST", "America/New_York")]
)
def test_an_abbreviation_that_is_a_zones_name_still_means_that_zone(typed, first):
    assert zones_like(typed)[0] == first
    assert typed in zones_like(typed)[:25] and read_zone(typed) == typed


def test_every_suggestion_reads_back_as_itself():
    zones = zones_like("")
    assert zones[: len(POPULOUS)] == list(POPULOUS)
    assert [read_zone(zone) for zone in zones] == zones


def test_every_other_name_finds_its_zone():
    for zone, names in POPULOUS.items():
        for name in filter(None, names.split(", ")):
            assert zone in zones_like(name)[:5], name
