import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "channel.kind_fixed": "A channel's kind cannot change. Add a new channel.",
  "channel.slack_unsigned": "A Slack channel is not signed: its address is its secret. Leave secret out.",

  "channel.timed_out":
    "{host} did not answer within {#seconds} seconds. Have it answer first and work afterwards.",
  "channel.unreachable":
    "{host} could not be reached ({cause}). Check the address, and that this server can connect to it.",
  "channel.redirected":
    "{host} answered {status}. Redirects are not followed, so give the channel the final address.",
  "channel.unauthorised": "{host} answered {status}. Check the channel's address and secret.",
  "channel.gone": "{host} answered {status}. The webhook may have been removed. Check the channel's address.",
  "channel.limited": "{host} answered {status}. It is limiting requests, so try again later.",
  "channel.refused": "{host} answered {status}. Check that the channel's kind is the one that it expects.",
  "channel.broken": "{host} answered {status}. Check the receiver's log.",

  "headline.plan": "Waiting for your plan review",
  "headline.question": "The agent has a question",
  "headline.write": "A write is held for your decision",
  "headline.pause": "A run is paused until someone resumes it",
  "headline.approval": "A run is awaiting approval",
  "headline.not_published": "A run's work was not published",
  "headline.minutes_left": "{need}: {minutes} minutes left",
  "headline.last_minute": "{need}: a minute or less left",
  "headline.succeeded": "A run succeeded",
  "headline.needs_work": "A run needs work",
  "headline.failed": "A run failed",
  "headline.cancelled": "A run was cancelled",
  "headline.schedule_paused": "A schedule was paused after {failures} failures in a row",
  "headline.budget": "Spending has reached {percent}% of the monthly budget: {spent} of {budget}",
  "headline.test": "A test from Ridealong",
});
