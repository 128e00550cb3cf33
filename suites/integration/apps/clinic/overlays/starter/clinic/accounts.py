"""Who is asking, and which patients are theirs."""

import secrets
import sqlite3
from dataclasses import dataclass

from flask import request
from werkzeug.security import check_password_hash

from clinic import db
from clinic.errors import Refusal

COOKIE = "clinic_sign_in"
RELATIONS = ("self", "partner", "child", "parent")


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    is_reception: bool


def sign_in(phone: str, password: str) -> str:
    """Returns the token for the cookie."""
    found = db.row("SELECT id, password_hash FROM accounts WHERE phone = ?", phone)
    if found is None or not check_password_hash(found["password_hash"], password):
        raise Refusal("That phone number and password do not match.", 401)
    token = secrets.token_urlsafe(32)
    db.write("INSERT INTO sign_ins (token, account_id) VALUES (?, ?)", token, found["id"])
    return token


def sign_out() -> None:
    db.write("DELETE FROM sign_ins WHERE token = ?", request.cookies.get(COOKIE))


def signed_in() -> Account | None:
    found = db.row(
        "SELECT id, name, is_reception FROM accounts JOIN sign_ins ON account_id = id WHERE token = ?",
        request.cookies.get(COOKIE),
    )
    return Account(found["id"], found["name"], bool(found["is_reception"])) if found else None


def require_account() -> Account:
    account = signed_in()
    if account is None:
        raise Refusal("Please sign in.", 401)
    return account


def require_reception() -> Account:
    account = require_account()
    if not account.is_reception:
        raise Refusal("This is for reception only.", 403)
    return account


def family(account: Account) -> list[sqlite3.Row]:
    return db.rows("SELECT * FROM patients WHERE account_id = ? ORDER BY id", account.id)


def add_to_family(account: Account, name: str, relation: str) -> None:
    if not name or relation not in RELATIONS:
        raise Refusal("Give the patient's name, and how you are related.", 400)
    db.write("INSERT INTO patients (account_id, name, relation) VALUES (?, ?, ?)", account.id, name, relation)


def require_in_family(account: Account, patient_id: int) -> None:
    if all(patient["id"] != patient_id for patient in family(account)):
        raise Refusal("That patient is not in your family.", 403)
