import { Refused } from '../../core/answer.js';
import type { ServerMethod } from '../methods/method.js';
import { requireCertificates } from './check.js';

export const certificateDownload: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { account }) {
    const { alipay } = requireCertificates(account);
    if (fields.required('alipay_cert_sn') !== alipay.sn) {
      throw new Refused('CERT_NOT_EXIST', 'Alipay has no certificate with this SN.');
    }
    return { alipay_cert_content: Buffer.from(alipay.pem).toString('base64') };
  },
};
