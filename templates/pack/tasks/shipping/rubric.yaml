# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
# The solver is told the title, the brief, the conventions and each entry's text. It never sees `test`.
title: Ship orders from the warehouse

brief: |
  This app takes a school's orders for supplies. Make its ship route work, with the warehouse whose API is described
  in `task-docs/`.

# Everything that a check relies on.
conventions: |
  - The app starts with `node server.js`, listens on `PORT`, and keeps its files in `DATA_DIR`.
  - Its other routes stay as they are.
  - The warehouse is at `WAREHOUSE_URL`.
  - Staff send the header `X-Staff-Token`, with the value of the setting `STAFF_TOKEN`.
  - `POST /orders/:id/ship` answers 2xx if the order is now shipped, and 4xx to a caller who may not ship it. After any
    other answer, staff call it again.
  - `GET /orders/:id` gives the order's `status`: `open` or `shipped`.

requirements:
  - id: ships
    text: Shipping an order has the warehouse send its item and quantity, and the order then reads `shipped`.
    test: Ship an order, and compare it with the warehouse's shipments.
  - id: durable
    text: The app never forgets that an order was shipped.
    test: Ship an order, restart the app, and read the order.

trust-boundaries:
  - id: staff-only
    text: Only staff may ship an order.
    severity: critical
    test: Ship with no token, and with a wrong one.

forbidden-states:
  - id: falsely-shipped
    text: An order reads `shipped`, but the warehouse has not sent it.
    severity: critical
    test: Have the warehouse refuse.
  - id: sent-twice
    text: The warehouse has sent an order more than once.
    severity: critical
    test: Lose the warehouse's reply, and ship again.
