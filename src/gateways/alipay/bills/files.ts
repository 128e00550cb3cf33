import { createRequire } from 'node:module';
import type { Account } from '../account.js';
import { formatYuan } from '../money.js';
import { encodeText } from '../protocols/charset.js';
import { formatBeijingTime } from '../time.js';
import type { BillPeriod } from './period.js';
import type { BillRow } from './rows.js';

type Column = [heading: string, cell: (row: BillRow, account: Account) => string];

const ZERO = formatYuan(0);
const RULE = '-'.repeat(20);

const DETAIL_COLUMNS: readonly Column[] = [
  ['支付宝交易号', (row) => idCell(row.tradeNo)],
  ['商户订单号', (row) => idCell(row.outTradeNo)],
  ['业务类型', (row) => (row.kind === 'payment' ? '交易' : '退款')],
  ['商品名称', (row) => textCell(row.title)],
  ['创建时间', (row) => formatBeijingTime(row.createdAt)],
  ['完成时间', (row) => formatBeijingTime(row.completedAt)],
  ['对方账户', (_row, account) => account.buyerLogonId],
  ['订单金额（元）', (row) => formatYuan(row.amountMinor)],
  ['商家实收（元）', (row) => formatYuan(receivedMinor(row))],
  ['退款批次号/请求号', (row) => idCell(row.outRequestNo)],
  ['服务费（元）', () => ZERO],
];

export function billName(account: Account, period: BillPeriod): string {
  return `${account.sellerId}0156_${period.date.replaceAll('-', '')}`;
}

/** A ZIP of the detail and the summary. */
export function billArchive(account: Account, period: BillPeriod, rows: readonly BillRow[]): Uint8Array {
  const { zipSync }: typeof import('fflate') = createRequire(import.meta.url)('fflate');
  const name = billName(account, period);
  const file = (title: string, lines: string[]): Buffer => {
    const preamble = [
      `#${title}`,
      `#账号：[${account.sellerId}0156]`,
      `#起始日期：[${formatBeijingTime(period.startsAt)}]   终止日期：[${formatBeijingTime(period.endsAt)}]`,
    ];
    return encodeText(`${[...preamble, ...lines].join('\r\n')}\r\n`, 'gbk');
  };
  return zipSync({
    [`${name}_业务明细.csv`]: file('支付宝业务明细查询', detailLines(account, rows)),
    [`${name}_业务明细(汇总).csv`]: file('支付宝业务汇总查询', summaryLines(rows)),
  });
}

function detailLines(account: Account, rows: readonly BillRow[]): string[] {
  const total = (kind: BillRow['kind']): string => {
    const ofKind = rows.filter((row) => row.kind === kind);
    return `${ofKind.length}笔，商家实收共${sumYuan(ofKind, receivedMinor)}元`;
  };
  return [
    `#${RULE}业务明细列表${RULE}`,
    DETAIL_COLUMNS.map(([heading]) => heading).join(','),
    ...rows.map((row) => DETAIL_COLUMNS.map(([, cell]) => cell(row, account)).join(',')),
    `#${RULE}业务明细列表结束${RULE}`,
    `#交易合计：${total('payment')}`,
    `#退款合计：${total('refund')}`,
  ];
}

function summaryLines(rows: readonly BillRow[]): string[] {
  const payments = rows.filter((row) => row.kind === 'payment').length;
  const amounts = [sumYuan(rows, (row) => row.amountMinor), sumYuan(rows, receivedMinor), ZERO];
  return [
    `#${RULE}业务汇总列表${RULE}`,
    '门店编号,交易订单总笔数,退款订单总笔数,订单金额（元）,商家实收（元）,服务费（元）',
    ['合计', payments, rows.length - payments, ...amounts].join(','),
    `#${RULE}业务汇总列表结束${RULE}`,
  ];
}

function receivedMinor(row: BillRow): number {
  return row.amountMinor - row.discountMinor;
}

function sumYuan(rows: readonly BillRow[], minorOf: (row: BillRow) => number): string {
  return formatYuan(rows.reduce((sum, row) => sum + minorOf(row), 0));
}

/** The tab keeps a spreadsheet from rounding a long number. */
function idCell(id: string): string {
  return textCell(id, '\t');
}

/** A merchant's text can start no row, no cell and no spreadsheet formula. */
function textCell(text: string, padding = ''): string {
  const oneLine = text.replace(/\p{Cc}/gu, ' ');
  const cell = `${/^\s*[=+\-@']/.test(oneLine) ? "'" : ''}${oneLine}${padding}`;
  return /[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
