"""When an order counts as paid."""

import gateway
import store

PAID = ("TRADE_SUCCESS", "TRADE_FINISHED")


def qr_code_for(order: store.Order) -> str | None:
    """None when there is nothing left to pay."""
    ask_alipay(order)
    order = store.order_by_id(order.id) or order
    if order.status == "paid":
        return None
    store.mark_waiting(order)
    return gateway.create_qr_code(order.out_trade_no, f"Museum ticket ({order.kind})", order.price_fen)


def ask_alipay(order: store.Order) -> None:
    if order.status != "waiting":
        return
    trade = gateway.query_trade(order.out_trade_no)
    if trade is None:
        return
    if trade["trade_status"] == "TRADE_CLOSED":
        store.replace_trade(order)
    elif trade["total_amount"] == gateway.yuan(order.price_fen):
        store.issue_ticket(order)


def accept_notification(fields: dict[str, str]) -> bool:
    if not gateway.is_signed(fields):
        return False
    if fields["app_id"] != gateway.APP_ID or fields["seller_id"] != gateway.SELLER_ID:
        return False
    order = store.order_by_trade(fields["out_trade_no"])
    if order is None or fields["trade_status"] not in PAID:
        return True
    store.issue_ticket(order)
    return True
