from werkzeug.security import generate_password_hash

from noodlebar.domain.model import DiningTable, Dish, DishOption, SetPart, StaffMember, Station
from noodlebar.storage.unit_of_work import UnitOfWork


def seed_if_empty(work: UnitOfWork) -> None:
    if work.find(StaffMember):
        return
    work.add(StaffMember("lan", generate_password_hash("hand-pulled", "pbkdf2:sha256:2000")))
    work.add(DiningTable("A1", "2468"))
    work.add(DiningTable("A2", "2468"))
    work.add(DiningTable("Lotus", "2468", service_percent=10))

    beef = work.add(Dish("beef", "Lanzhou beef noodles 牛肉面", 2800, Station.NOODLES, 120))
    biang = work.add(Dish("biang", "Biangbiang noodles 油泼面", 2450, Station.NOODLES, 60))
    cucumber = work.add(Dish("cucumber", "Smashed cucumber 拍黄瓜", 990, Station.COLD, 40))
    plum = work.add(Dish("plum", "Sour plum drink 酸梅汤", 650, Station.DRINKS, 80))
    work.add(DishOption(beef.id, "Extra beef", 900))
    work.add(DishOption(beef.id, "No coriander", 0))
    work.add(DishOption(biang.id, "Large", 400))

    lunch = work.add(Dish("lunch", "Set meal: beef noodles, cucumber and plum drink", 3990))
    for part in (beef, cucumber, plum):
        work.add(SetPart(lunch.id, part.id))
