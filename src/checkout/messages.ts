import { catalogue } from "../protocol/message.ts";

export const say = catalogue({
  "sandbox.needs_linux":
    "Checks are off: their sandbox, bubblewrap, needs Linux. Run the server on Linux, or in a Linux virtual machine.",
  "sandbox.not_installed":
    "Checks are off: bubblewrap (bwrap) is not on the server's PATH. Install it, for example with `apt install bubblewrap`.",
  "sandbox.too_old":
    "Checks are off: bubblewrap cannot start here ({cause}). Install bubblewrap 0.8 or later.",
  "sandbox.not_allowed":
    "Checks are off: bubblewrap cannot start here ({cause}). Let the server's user create user namespaces: on Ubuntu give bwrap an AppArmor profile, and in a container relax its seccomp, AppArmor and /proc restrictions.",
  "sandbox.not_prepared":
    "Checks are off: the sandbox could not be prepared ({cause}). Check {program} and the data folder.",
  "sandbox.not_started": "The agent could not be started.\n{output}",
  "sandbox.did_not_start": "The sandbox did not start.",

  "sandbox.stopped.time": "Stopped: it was still running at its time limit of {seconds} s.",
  "sandbox.stopped.memory": "Stopped: it used more than {mb} MB of memory, counting /tmp.",
  "sandbox.stopped.output": "Stopped: it printed more than {mb} MB.",
  "sandbox.stopped.processes": "Stopped: it ran more than {processes} processes at once.",
  "sandbox.stopped.disk": "Stopped: its files took more than {mb} MB of disk.",
  "sandbox.stopped.server_disk":
    "Stopped: the server's disk is nearly full. Free some space, then try again.",
  "sandbox.stopped.unwatchable": "Stopped: the server cannot measure its memory. Let the server read /proc.",

  "capture.too_much":
    "None of its changes were kept: it changed more than {#files} files or {mb} MB. Narrow the command, or list what it generates in .gitignore.",
  "capture.link": "It is a symbolic link, which a command may delete but not make or change.",
  "capture.repository": "It is a git repository, or a part of one. Remove its .git to keep its files.",
  "capture.large_file": "It is larger than {mb} MB.",
  "capture.kept": "It stays, because what seems to replace it was left out.",

  "check.output_with_note": "{output}\n\n{note}",
  "check.disk_full": "The server's disk is full. Free some space, then try again.",
});
