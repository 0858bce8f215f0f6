import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "feedback.unexpected_error":
    "Ridealong met an unexpected error, and will try again. The server's log has the details.",
  "feedback.moved_away":
    "The project is no longer linked to this pull request's repository. Link it again in the project's settings.",
  "feedback.runs_gone":
    "The runs behind this pull request are gone, so none can be continued. Start a new run.",
  "feedback.starter_gone":
    "{name}, who started this work, is no longer an editor of this project. Continue the run by hand.",
  "feedback.saver_gone":
    "{name}, in whose name mentions on issues start runs, is no longer an editor of this project. Save the feedback settings again.",
  "feedback.plain_git":
    "This project's repository is a plain git remote, which has no pull requests. Name its forge in the project's settings first.",
});
