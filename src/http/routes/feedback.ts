import { getFeedback, saveFeedback } from "../../feedback/settings.ts";
import { Feedback, FeedbackSettings } from "../../protocol/api/feedback.ts";
import type { Reader } from "../../store/store.ts";
import { route } from "../route.ts";

const subject = async (reader: Reader, { id }: { id: string }): Promise<FeedbackSettings> =>
  FeedbackSettings.parse(await getFeedback(reader, id));
const versioned = async (reader: Reader, id: string): Promise<string> =>
  JSON.stringify(await subject(reader, { id }));

export const feedbackRoutes = [
  route(
    "GET /projects/:id/feedback",
    {
      summary: "Read the feedback settings, and the pull requests that are watched",
      access: "viewer",
      versioned,
      reply: Feedback,
    },
    ({ store, params }) => getFeedback(store, params.id),
  ),

  route(
    "PUT /projects/:id/feedback",
    {
      summary: "Replace the feedback settings, and check now",
      access: "owner",
      versioned,
      audit: "feedback.changed",
      subject,
      body: FeedbackSettings,
      reply: Feedback,
    },
    ({ command, wakeups, params, body, user }) =>
      command((tx) => saveFeedback(tx, wakeups, params.id, body, user)),
  ),
];
