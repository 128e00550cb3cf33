// Scripts for a merchant's page. They stand in for what a phone would provide, and show the wallet in a frame.
export const WALLET_PATHS = {
  home: '/wallet',
  paymentCode: '/wallet/payment-code',
  authCode: '/wallet/auth-code',
  sheet: '/wallet/sheet',
  sheetScript: '/wallet/sheet.js',
  appBridge: '/bridge/app.js',
  miniProgramBridge: '/bridge/mini-program.js',
} as const;

const OPEN_SHEET = `
  const gateway = new URL(document.currentScript.src).origin;
  const buyer = () => window.alipayBuyer ?? '';

  function openSheet(request) {
    const frame = document.createElement('iframe');
    frame.title = 'Alipay';
    frame.src = gateway + '${WALLET_PATHS.sheet}?' + new URLSearchParams(request);
    frame.style.cssText = 'position:fixed;inset:0;width:100%;height:100%;border:0;z-index:2147483647;background:#f2f5f9';
    return new Promise((resolve) => {
      addEventListener('message', function finish(event) {
        if (event.source !== frame.contentWindow || event.origin !== gateway) return;
        removeEventListener('message', finish);
        frame.remove();
        resolve(event.data);
      });
      // Everything outside a modal dialog is inert.
      (document.querySelector('dialog:modal') ?? document.body).append(frame);
    });
  }
`;

export const APP_BRIDGE = `(() => {${OPEN_SHEET}
  window.AlipayBridge = {
    pay: (orderString) => openSheet({ orderStr: orderString }),
    openUrl: (link) => openSheet({ orderStr: link }),
  };
})();
`;

export const MINI_PROGRAM_BRIDGE = `(() => {${OPEN_SHEET}
  function withCallbacks(run) {
    return (options = {}) => {
      const result = run(options);
      const report = (callback) => (value) => {
        callback?.(value);
        options.complete?.(value);
      };
      result.then(report(options.success), report(options.fail));
      return result;
    };
  }

  const invalid = (errorMessage) => Promise.reject({ error: 2, errorMessage });

  window.my = Object.assign(window.my ?? {}, {
    getAuthCode: withCallbacks(async () => {
      const body = new URLSearchParams({ buyer: buyer() });
      const reply = await fetch(gateway + '${WALLET_PATHS.authCode}', { method: 'POST', body });
      return reply.json();
    }),
    tradePay: withCallbacks(async ({ tradeNO, orderStr }) => {
      if (!tradeNO && !orderStr) return invalid('my.tradePay needs tradeNO or orderStr.');
      const { resultStatus, result, memo } = await openSheet(tradeNO ? { tradeNO, buyer: buyer() } : { orderStr });
      return { resultCode: resultStatus, result, memo };
    }),
    paySignCenter: withCallbacks(async ({ signStr }) => {
      if (!signStr) return invalid('my.paySignCenter needs signStr.');
      return openSheet({ orderStr: signStr.includes('=') ? signStr : decodeURIComponent(signStr) });
    }),
  });
})();
`;

/** Runs in the sheet, and hands its result to the bridge: at once, or when the buyer closes an error. */
export const SHEET_SCRIPT = `
const holder = document.querySelector('[data-result]');
const report = () => parent.postMessage(JSON.parse(holder.dataset.result), '*');
if (holder.matches('button')) holder.addEventListener('click', report);
else report();
if (parent === window) holder.hidden = true;
`;
