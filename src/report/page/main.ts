import type { PageData } from '../page-data.ts';
import { h } from './dom.ts';
import { overviewPage } from './overview.ts';
import { sessionPage } from './session.ts';

const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
document.body.append(h('main', ...('sessions' in data ? overviewPage(data.sessions) : sessionPage(data, data.home))));
