"""Sample data for an empty database."""

from datetime import timedelta
from decimal import Decimal

from werkzeug.security import generate_password_hash

from clinic import clock, db, slots

ACCOUNTS = [
    ("13800000001", "Lin Xiaoyu", False),
    ("13800000002", "Zhao Peng", False),
    ("13800000009", "Front desk", True),
]
PATIENTS = [(1, "Lin Xiaoyu", "self"), (2, "Zhao Peng", "self"), (1, "Lin Doudou", "child")]
DOCTORS = [
    ("Dr Chen Wei", "Family medicine", "General consultation", "60.00", 9),
    ("Dr Sun Lihua", "Paediatrics", "Children's clinic", "85.50", 11),
    ("Dr He Jian", "Dermatology", "Skin specialist", "180.00", 14),
]


@db.transaction()
def fill_if_empty() -> None:
    if db.row("SELECT id FROM accounts LIMIT 1"):
        return
    # The sample password is in the README, so a slow hash would protect nothing.
    password_hash = generate_password_hash("willow-lane", method="pbkdf2:sha256:1000")
    for account in ACCOUNTS:
        db.write(
            "INSERT INTO accounts (phone, name, is_reception, password_hash) VALUES (?, ?, ?, ?)",
            *account,
            password_hash,
        )
    for patient in PATIENTS:
        db.write("INSERT INTO patients (account_id, name, relation) VALUES (?, ?, ?)", *patient)

    midnight = clock.local(clock.stamp()).replace(hour=0, minute=0, second=0, microsecond=0)
    for name, specialty, service, fee, hour in DOCTORS:
        doctor_id = db.write("INSERT INTO doctors (name, specialty) VALUES (?, ?)", name, specialty)
        for day in (1, 2, 3):
            slots.add(doctor_id, service, midnight + timedelta(days=day, hours=hour), Decimal(fee), places=4)
