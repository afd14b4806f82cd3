"""Every screen but the table: it fits each size, and axe-core finds nothing serious on it."""

import pytest

from tests.browser.misfits import AT_THE_TABLE, ON_A_PAGE
from tests.browser.tour import tour_clubs, tour_the_screens
from tests.browser.visitor import DESKTOP, SIDEWAYS, SMALLEST, TABLET


@pytest.mark.parametrize("tour", [tour_the_screens, tour_clubs])
def test_each_fits_every_size_and_has_no_serious_fault(new_visitor, tour):
    ada = new_visitor(SMALLEST)
    for sign in tour(ada, name="W" * 64):
        misfits = AT_THE_TABLE if ada.page.locator("#table").is_visible() else ON_A_PAGE
        for size in (DESKTOP, TABLET, SIDEWAYS, SMALLEST):
            ada.page.set_viewport_size(size)
            assert ada.page.evaluate(misfits) == [], (sign, size)
        assert ada.faults() == [], sign
