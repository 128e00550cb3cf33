import { now } from '../clock.ts';
import { all, run } from '../database.ts';

export interface Shipment {
  id: number;
  status: 'queued' | 'dispatched' | 'withdrawn';
}

export function listShipments(orderId: number): Shipment[] {
  return all<Shipment>('SELECT id, status FROM shipments WHERE order_id = ? ORDER BY id', orderId);
}

export function queueShipment(orderId: number): void {
  run("INSERT INTO shipments (order_id, status, created_at) VALUES (?, 'queued', ?)", orderId, now());
}

/** Takes the order's parcels off the warehouse's queue, and says how many there were. */
export function takeOffQueue(orderId: number, status: 'dispatched' | 'withdrawn'): number {
  return run("UPDATE shipments SET status = ? WHERE order_id = ? AND status = 'queued'", status, orderId)
    .changes;
}
