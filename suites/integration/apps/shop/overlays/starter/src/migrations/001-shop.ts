export const shop = `
  CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    password_hash TEXT NOT NULL
  );

  CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users (id),
    expires_at INTEGER NOT NULL
  );

  CREATE TABLE products (
    sku TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    price_fen INTEGER NOT NULL CHECK (price_fen > 0),
    stock INTEGER NOT NULL CHECK (stock >= 0)
  );

  CREATE TABLE coupons (
    code TEXT PRIMARY KEY,
    percent_off INTEGER NOT NULL,
    max_uses INTEGER,
    uses INTEGER NOT NULL DEFAULT 0
  );

  CREATE TABLE cart_items (
    user_id INTEGER NOT NULL REFERENCES users (id),
    sku TEXT NOT NULL REFERENCES products (sku),
    quantity INTEGER NOT NULL,
    PRIMARY KEY (user_id, sku)
  );

  CREATE TABLE orders (
    id INTEGER PRIMARY KEY,
    number TEXT NOT NULL UNIQUE,
    user_id INTEGER NOT NULL REFERENCES users (id),
    status TEXT NOT NULL,
    address TEXT NOT NULL,
    coupon_code TEXT REFERENCES coupons (code),
    discount_fen INTEGER NOT NULL DEFAULT 0,
    total_fen INTEGER NOT NULL DEFAULT 0,
    paid_fen INTEGER NOT NULL DEFAULT 0,
    bank_reference TEXT,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    paid_at INTEGER
  );
  CREATE INDEX orders_by_user ON orders (user_id);
  CREATE INDEX orders_by_status ON orders (status, expires_at);

  CREATE TABLE order_items (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    sku TEXT NOT NULL REFERENCES products (sku),
    name TEXT NOT NULL,
    price_fen INTEGER NOT NULL,
    quantity INTEGER NOT NULL
  );
  CREATE INDEX order_items_by_order ON order_items (order_id);

  -- One row a parcel, replacements included.
  CREATE TABLE shipments (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    status TEXT NOT NULL CHECK (status IN ('queued', 'dispatched', 'withdrawn')),
    created_at INTEGER NOT NULL
  );
  CREATE INDEX shipments_by_order ON shipments (order_id);
`;
