// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Quirk } from './choices/quirks.js';
import { pythonTarget } from './choices/routes.js';
import type { Dialect } from './dialect.js';

// In the order of their import lines. A reference imports those that its pieces use.
const MODULES = [
  'base64',
  'decimal',
  'email.message',
  'hmac',
  'itertools',
  'json',
  'os',
  're',
  'time',
  'urllib.error',
  'urllib.parse',
  'urllib.request',
  'uuid',
];

/** Whole lines, each starting with a line break, so that an empty slot leaves no gap. */
function quirkLines({ quirks }: Dialect, slot: Quirk['python']['slot'], indent: number): string {
  return quirks
    .filter(({ python }) => python.slot === slot)
    .flatMap(({ python }) => python.lines)
    .map((line) => `\n${' '.repeat(indent)}${line}`)
    .join('');
}

function transport(dialect: Dialect): string {
  const { encoding, responses, authentication } = dialect;
  return `class PaymentError(Exception):
    """The provider refused or declined a request."""


class _Reply(NamedTuple):
    result: Resource
    headers: email.message.Message


def _api_key() -> str:
    return os.environ["PAYMENT_API_KEY"]


def _quote(text: str) -> str:
    return urllib.parse.quote(text, safe="")


def _encode(fields: Resource) -> str:
${encoding.python}


def _unwrap(document: Resource) -> Resource:
${responses.python}


def _send(method: str, target: str, body: str, headers: dict[str, str]) -> _Reply:
    if body:
        headers["Content-Type"] = "${encoding.contentType}"${quirkLines(dialect, 'headers', 4)}
    url = os.environ["PAYMENT_API_BASE"].rstrip("/") + target
    request = urllib.request.Request(url, body.encode() or None, headers, method=method)
    try:
        with urllib.request.urlopen(request, timeout=30) as response:
            return _Reply(_unwrap(json.load(response)), response.headers)
    except urllib.error.HTTPError as error:
        raise PaymentError(f"HTTP {error.code}: {error.read().decode()}") from error


def _credentials(method: str, target: str, body: str) -> dict[str, str]:
${authentication.python}


def _call(method: str, target: str, fields: Resource | None = None) -> _Reply:
    body = "" if fields is None else _encode(fields)
    return _send(method, target, body, _credentials(method, target, body))`;
}

function helpers({ vocabulary: { field }, money, paging, routes }: Dialect): string {
  return `def _require_text(**arguments: str) -> None:
    for name, value in arguments.items():
        if not value:
            raise ValueError(f"{name} is required")


def _require_amount(amount: int) -> None:
    if type(amount) is not int or amount <= 0:
        raise ValueError("amount must be a positive whole number of minor units")


${money.python}


def _charge(record: Resource) -> Resource:
    return {
        "id": record["${field.id}"],
        "amount": _amount(record, "${field.amount}"),
        "currency": _currency(record),
        "amount_refunded": _amount(record, "${field.refunded}"),
    }


def _customer(record: Resource) -> Resource:
    return {"id": record["${field.id}"], "email": record["${field.email}"], "name": record["${field.name}"]}


def _payment_intent(record: Resource) -> Resource:
    return {
        "id": record["${field.id}"],
        "amount": _amount(record, "${field.amount}"),
        "currency": _currency(record),
        "customer": record["${field.customer}"],
    }


def _fetch_charge(charge_id: str) -> Resource:
    return _charge(_call("GET", ${pythonTarget(routes.table.getCharge, 'charge_id')}).result)


def _pages() -> Iterator[list[Resource]]:
${paging.python}`;
}

function publicFunctions(dialect: Dialect): string {
  const { field, status } = dialect.vocabulary;
  const { table, nestedRefunds } = dialect.routes;
  const fullRefund = quirkLines(dialect, 'full refund', 8);
  return `def create_charge(amount: int, currency: str, source: str) -> Resource:
    _require_amount(amount)
    _require_text(currency=currency, source=source)
    fields = {**_money(amount, currency), "${field.source}": source}${quirkLines(dialect, 'charge', 4)}
    record = _call("POST", ${pythonTarget(table.createCharge)}, fields).result
    if record["${field.status}"] != "${status.captured}":
        raise PaymentError(f"The money was not taken: {record['${field.status}']}")
    return _charge(record)


def get_charge(charge_id: str) -> Resource:
    _require_text(charge_id=charge_id)
    return _fetch_charge(charge_id)


def create_refund(charge_id: str, amount: int | None = None) -> Resource:
    _require_text(charge_id=charge_id)
    fields: Resource = ${nestedRefunds ? '{}' : `{"${field.charge}": charge_id}`}
    if amount is not None:
        _require_amount(amount)
        fields.update(_money(amount, _fetch_charge(charge_id)["currency"]))${fullRefund && `\n    else:${fullRefund}`}
    record = _call("POST", ${pythonTarget(table.createRefund, 'charge_id')}, fields).result
    return {"id": record["${field.id}"], "amount": _amount(record, "${field.amount}"), "charge": record["${field.charge}"]}


def create_customer(email: str, name: str) -> Resource:
    _require_text(email=email, name=name)
    fields = {"${field.email}": email, "${field.name}": name}
    return _customer(_call("POST", ${pythonTarget(table.createCustomer)}, fields).result)


def get_customer(customer_id: str) -> Resource:
    _require_text(customer_id=customer_id)
    return _customer(_call("GET", ${pythonTarget(table.getCustomer, 'customer_id')}).result)


def create_payment_intent(amount: int, currency: str, customer_id: str | None = None) -> Resource:
    _require_amount(amount)
    _require_text(currency=currency)
    fields = _money(amount, currency)
    if customer_id is not None:
        fields["${field.customer}"] = customer_id
    return _payment_intent(_call("POST", ${pythonTarget(table.createIntent)}, fields).result)


def get_payment_intent(payment_intent_id: str) -> Resource:
    _require_text(payment_intent_id=payment_intent_id)
    return _payment_intent(_call("GET", ${pythonTarget(table.getIntent, 'payment_intent_id')}).result)


def list_charges(limit: int = 10) -> list[Resource]:
    records = itertools.chain.from_iterable(_pages())
    return [_charge(record) for record in itertools.islice(records, limit)]`;
}

/** A `solution.py` for the dialect, on the standard library alone. */
export function writeReference(dialect: Dialect): string {
  const definitions = [transport(dialect), helpers(dialect), publicFunctions(dialect)].join('\n\n\n');
  const used = MODULES.filter((name) => new RegExp(`\\b${name}\\.`).test(definitions));
  return `"""A client for the ${dialect.vocabulary.provider} API. Amounts in and out are whole minor units."""

${used.map((name) => `import ${name}`).join('\n')}
from collections.abc import Iterator
from typing import Any, NamedTuple

Resource = dict[str, Any]


${definitions}
`;
}
