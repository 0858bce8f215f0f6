import { catalogue } from "../src/protocol/message.ts";

export const sayToOperator = catalogue({
  "eval.which_profile": "Name the profile with --profile. The profiles are: {choices}.",
  "eval.scripted": "The profile {name} plays the sample's script. Name one that has a model.",
  "eval.needs_admin":
    "This adds projects and a profile for a while, which only an admin can do. Set RIDEALONG_TOKEN to an admin's token with the admin scope.",
  "eval.bad_cost": "Give dollars, such as 5 or 0.50, up to 100000.",
  "eval.no_price":
    "{model} has no known price, so its cost is unknown. Only the profile's limits on steps, tokens and time bound each run.",
  "eval.cost_needs_price":
    "{model} has no known price, so --max-cost cannot hold. Give the profile prices, or leave it out.",
  "eval.no_sandbox": "What a model writes is judged only in a sandbox, and this machine has none. {why}",
  "eval.tasks_visible":
    "An agent's sandbox could read the hidden tests in {folder}. Move this checkout, for example to your home folder.",
  "eval.server_elsewhere":
    "The server cannot use the tasks' repositories, which are in {folder}. Run this on the server's machine and as its user, or start a server here with `npm start`. The server said: {why}",
  "eval.not_judged": "The hidden tests could not be run: {output}",
  "eval.never_began": "The run ended before the model had answered, so no more are started. {why}",
  "eval.spent": "The limit of {limit} is spent. Raise --max-cost, or name fewer tasks.",
  "eval.interrupted": "Interrupted.",
  "eval.left_behind": "Could not delete {path} from the server. Its name begins with Eval. {why}",
  "eval.gave_up":
    "The server is slow to answer. Delete what begins with Eval from its projects and profiles.",
  "eval.kept": "Kept: the projects and the profile whose names begin with {label}, and {folder}.",
});
