from flask import Flask

from noodlebar.domain.events import ChitRefunded, ChitRepriced, ChitSettled, ChitVoided, EventBus
from noodlebar.house import House
from noodlebar.services import kitchen, menu, ordering, takings
from noodlebar.settings import Settings
from noodlebar.storage.database import Database
from noodlebar.storage.seed import seed_if_empty
from noodlebar.web import base, guests, pages, staff


def open_house(settings: Settings) -> House:
    bus = EventBus()
    bus.on(ChitSettled, kitchen.write_slips)
    bus.on(ChitSettled, takings.enter_payment)
    bus.on(ChitRefunded, kitchen.withdraw_slips)
    bus.on(ChitRefunded, takings.enter_refund)
    bus.on(ChitVoided, menu.free_portions)
    bus.after_commit(ChitSettled, kitchen.announce)
    bus.after_commit(ChitRepriced, ordering.log_new_total)

    house = House(settings, Database(settings.database_path), bus, jobs=[ordering.void_forgotten_chits])
    with house.work() as work:
        seed_if_empty(work)
    return house


def create_app(house: House) -> Flask:
    app = Flask("noodlebar")
    base.configure(app, house)
    base.mount(app, house, {**guests.ROUTES, **staff.ROUTES, **pages.ROUTES})
    return app
