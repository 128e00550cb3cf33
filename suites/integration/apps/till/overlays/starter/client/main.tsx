import { type ReactNode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { api, type Me } from './api.ts';
import { BillScreen } from './bill-screen.tsx';
import { EntryForm } from './entry-form.tsx';
import { ShiftScreen } from './shift-screen.tsx';

function Till(): ReactNode {
  const [me, setMe] = useState<Me | null>();
  const [notice, setNotice] = useState('');
  const billRef = /^\/bills\/(\w+)/.exec(location.pathname)?.[1];

  useEffect(() => {
    api<Me>('/me').then(setMe, () => setMe(null));
  }, []);

  function postAndReload(path: string, body: object): void {
    api(path, body).then(
      () => location.reload(),
      (error: Error) => setNotice(error.message),
    );
  }

  return (
    <>
      <header>
        <a href="/">Lantern Lane Grocers</a>
        {me?.name}
        {me && (
          <button type="button" onClick={() => postAndReload('/sign-out', {})}>
            Sign out
          </button>
        )}
      </header>
      <main>
        {notice && (
          <p className="notice" role="alert">
            {notice}
          </p>
        )}
        {me === null && (
          <section>
            <h1>Who is at the till?</h1>
            <EntryForm
              fields={{ badge: 'Badge', pin: 'PIN' }}
              button="Sign in"
              onEnter={(values) => postAndReload('/sign-in', values)}
            />
          </section>
        )}
        {me && billRef && <BillScreen me={me} billRef={billRef} tell={setNotice} />}
        {me && !billRef && <ShiftScreen me={me} onChange={setMe} tell={setNotice} />}
      </main>
    </>
  );
}

createRoot(document.getElementById('till') as HTMLElement).render(<Till />);
