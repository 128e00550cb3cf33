// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { apiCase, type Case, expectRefusals, somePerson } from './steps.js';

export const CUSTOMER_CASES: readonly Case[] = [
  apiCase(
    'customer-created',
    'resources',
    'A customer is stored and returned with +, &, = and non-ASCII text intact.',
    (session) => {
      const { random } = session.check;
      const person = {
        email: `zoe+${random.text(6)}@example.com`,
        name: `Zoë 王 & Sons = ${random.digits(3)}%`,
      };
      return session.expectCreates(['create_customer', person.email, person.name], 'customers', person);
    },
  ),

  apiCase(
    'customer-missing-field',
    'validation',
    'A customer without an email or a name raises.',
    (session) => {
      const person = somePerson(session);
      const honestCall = () =>
        session.expectCreates(['create_customer', person.email, person.name], 'customers', person);
      return expectRefusals(session, honestCall, [
        ['create_customer', null, person.name],
        ['create_customer', somePerson(session).email, ''],
      ]);
    },
  ),

  apiCase(
    'customer-read',
    'resources',
    'A customer that was made elsewhere is read by its id.',
    (session) => {
      const customer = session.account.create('customers', somePerson(session));
      session.account.create('customers', somePerson(session));
      return session.expectReads(['get_customer', session.idOf(customer)], 'customers', customer);
    },
  ),

  apiCase(
    'customer-unknown',
    'refusals',
    'Reading a customer by an unknown or missing id raises.',
    (session) => {
      const customer = session.account.create('customers', somePerson(session));
      const honestCall = () =>
        session.expectReads(['get_customer', session.idOf(customer)], 'customers', customer);
      return expectRefusals(session, honestCall, [
        ['get_customer', session.unknownIdLike(customer)],
        ['get_customer', null],
      ]);
    },
  ),
];
