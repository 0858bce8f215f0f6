import { getFeedback, saveFeedback } from "../../feedback/settings.ts";
import { Feedback, FeedbackSettings } from "../../protocol/api/feedback.ts";
import { route } from "../route.ts";

export const feedbackRoutes = [
  route(
    "GET /projects/:id/feedback",
    {
      summary: "Read the feedback settings, and the pull requests that are watched",
      access: "viewer",
      reply: Feedback,
    },
    ({ store, params }) => getFeedback(store, params.id),
  ),

  route(
    "PUT /projects/:id/feedback",
    {
      summary: "Replace the feedback settings, and check now",
      access: "owner",
      audit: "feedback.changed",
      subject: async (reader, { id }) => FeedbackSettings.parse(await getFeedback(reader, id)),
      body: FeedbackSettings,
      reply: Feedback,
    },
    ({ command, wakeups, params, body, user }) =>
      command((tx) => saveFeedback(tx, wakeups, params.id, body, user)),
  ),
];
