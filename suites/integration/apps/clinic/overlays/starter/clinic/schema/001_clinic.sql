CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    phone TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    is_reception INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE sign_ins (
    token TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts
);

CREATE TABLE patients (
    id INTEGER PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts,
    name TEXT NOT NULL,
    relation TEXT NOT NULL
);

CREATE TABLE doctors (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    specialty TEXT NOT NULL
);

CREATE TABLE slots (
    id INTEGER PRIMARY KEY,
    doctor_id INTEGER NOT NULL REFERENCES doctors,
    service TEXT NOT NULL,
    starts_at TEXT NOT NULL,
    fee YUAN TEXT NOT NULL,
    places INTEGER NOT NULL,
    places_left INTEGER NOT NULL,
    called_off_at TEXT
);

CREATE TABLE appointments (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    patient_id INTEGER NOT NULL REFERENCES patients,
    slot_id INTEGER NOT NULL REFERENCES slots,
    fee YUAN TEXT NOT NULL,
    amount_paid YUAN TEXT NOT NULL DEFAULT '0.00',
    amount_refunded YUAN TEXT NOT NULL DEFAULT '0.00',
    paid_by TEXT,
    held_until TEXT NOT NULL,
    confirmed_at TEXT,
    checked_in_at TEXT,
    cancelled_at TEXT,
    refunded_at TEXT
);

CREATE TABLE roster (
    id INTEGER PRIMARY KEY,
    appointment_id INTEGER NOT NULL REFERENCES appointments,
    slot_id INTEGER NOT NULL REFERENCES slots,
    queue_number INTEGER NOT NULL,
    struck_at TEXT
);

CREATE TABLE waiting_list (
    id INTEGER PRIMARY KEY,
    slot_id INTEGER NOT NULL REFERENCES slots,
    patient_id INTEGER NOT NULL REFERENCES patients,
    UNIQUE (slot_id, patient_id)
);

CREATE TABLE day_book (
    id INTEGER PRIMARY KEY,
    appointment_id INTEGER NOT NULL REFERENCES appointments,
    doctor_id INTEGER NOT NULL REFERENCES doctors,
    channel TEXT NOT NULL,
    amount YUAN TEXT NOT NULL,
    doctor_share YUAN TEXT NOT NULL,
    entered_at TEXT NOT NULL
);

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    appointment_id INTEGER NOT NULL REFERENCES appointments,
    author TEXT NOT NULL,
    body TEXT NOT NULL,
    written_at TEXT NOT NULL
);
