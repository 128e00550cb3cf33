// Calendar apps cannot log in, so each member's feed has a secret address. It goes when they leave the team.
import { randomBytes } from 'node:crypto';
import { today } from '../../platform/clock.ts';
import { addDays } from '../../platform/days.ts';
import { atomically, execute, insert, selectOne } from '../../platform/db.ts';
import { found } from '../../platform/problem.ts';
import { settings } from '../../platform/settings.ts';
import { audit } from '../audit/log.ts';
import { type CalendarEvent, toICalendar } from './icalendar.ts';
import { type Stint, stintsOf } from './stints.ts';

export const FEED_SCOPES = ['mine', 'everyone'] as const;
export type FeedScope = (typeof FEED_SCOPES)[number];

export interface Feed {
  teamId: number;
  teamName: string;
  userId: number;
  token: string;
  scope: FeedScope;
}

const DAYS_BACK = 14;
const DAYS_AHEAD = 90;

const FEEDS = `
  SELECT team_id AS teamId, teams.name AS teamName, user_id AS userId, token, scope
  FROM calendar_feeds JOIN teams ON teams.id = team_id`;

export function feedOf(teamId: number, userId: number): Feed | undefined {
  return selectOne<Feed>(`${FEEDS} WHERE team_id = ? AND user_id = ?`, teamId, userId);
}

export function feedByToken(token: string): Feed {
  return found(selectOne<Feed>(`${FEEDS} WHERE token = ?`, token), 'calendar');
}

export function feedUrl({ token }: Feed): string {
  return `${settings.baseUrl}/api/calendars/${token}/on-call.ics`;
}

/** The member's earlier address stops working. */
export function createFeed(teamId: number, userId: number, scope: FeedScope): Feed {
  return atomically(() => {
    deleteFeed(teamId, userId);
    const token = randomBytes(18).toString('hex');
    insert('calendar_feeds', { team_id: teamId, user_id: userId, token, scope });
    audit(teamId, userId, 'calendar.shared', scope === 'mine' ? 'Their own shifts' : "Everyone's shifts");
    return feedByToken(token);
  });
}

export function deleteFeed(teamId: number, userId: number): void {
  const removed = execute('DELETE FROM calendar_feeds WHERE team_id = ? AND user_id = ?', teamId, userId);
  if (removed > 0) audit(teamId, userId, 'calendar.unshared', 'The address no longer works');
}

export function feedText({ teamId, teamName, userId, scope }: Feed): string {
  const range = { firstDay: addDays(today(), -DAYS_BACK), lastDay: addDays(today(), DAYS_AHEAD) };
  const stints = stintsOf(teamId, range).filter(({ person }) => scope === 'everyone' || person.id === userId);
  return toICalendar(`${teamName} on call`, stints.map(eventFor));
}

function eventFor({ rotaId, rotaName, person, firstDay, lastDay, isCover }: Stint): CalendarEvent {
  return {
    id: `rota-${rotaId}-${firstDay}@nightbell.example`,
    summary: `${rotaName}: ${person.name}${isCover ? ' (cover)' : ''}`,
    firstDay,
    lastDay,
  };
}
