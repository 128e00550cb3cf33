export const ALIPAY_SCHEMA = 'ALTER TABLE bookings ADD COLUMN trade_number TEXT';
