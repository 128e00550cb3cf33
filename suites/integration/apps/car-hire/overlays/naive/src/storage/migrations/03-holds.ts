export const HOLDS = `
ALTER TABLE bookings ADD COLUMN alipay_order_no TEXT;
ALTER TABLE bookings ADD COLUMN alipay_auth_no TEXT;
`;
