import { readEarly } from "./api/client.ts";

// A link to a run is how most visits begin. Asked in turn, each of these would wait for the one before,
// so this file is kept small, and the server works on them while the rest of the page is still loading.
const linkedRun = /^\/runs\/[\w-]+/.exec(location.pathname)?.[0];
if (linkedRun) for (const path of [`${linkedRun}/snapshot`, "/me", "/projects"]) readEarly(path);

void import("./start.tsx");
if (linkedRun) import("./runs/RunPage.tsx").catch(() => {});

// A page's first formatters load the browser's language data, which is better done while the scripts are on their way.
new Intl.NumberFormat().format(0);
new Intl.DateTimeFormat().format(0);
