import {
  Ban,
  BookOpen,
  Boxes,
  Brain,
  CalendarClock,
  CircleAlert,
  CircleCheck,
  CircleDot,
  CircleSlash,
  ClipboardList,
  Dot,
  FileMinus,
  FilePen,
  FilePlus,
  FileText,
  FolderOpen,
  GitBranch,
  GitPullRequest,
  GitPullRequestDraft,
  Hand,
  History,
  Lock,
  MessageCircleQuestion,
  MessageSquare,
  Pause,
  Plug,
  Reply,
  Search,
  ShieldAlert,
  Sparkle,
  SquareTerminal,
  TriangleAlert,
  User,
} from "lucide-react";
import type { ReactNode } from "react";
import type { FeedItem } from "./items.ts";
import type { Sentence } from "./tell/tellers.ts";

const BY_SENTENCE: { [Key in Sentence["key"]]?: ReactNode } = {
  opened: <GitBranch />,
  reopened: <GitBranch />,
  pushed: <GitBranch />,
  read: <FileText />,
  readDiff: <FileText />,
  readHistory: <History />,
  readHistoryOf: <History />,
  listed: <FolderOpen />,
  listedAll: <FolderOpen />,
  searched: <Search />,
  added: <FilePlus />,
  changedMore: <FilePen />,
  deleted: <FileMinus />,
  blocked: <Ban className="text-removed" />,
  proposed: <ClipboardList />,
  revised: <ClipboardList />,
  step_in_progress: <CircleDot />,
  step_done: <CircleCheck />,
  step_skipped: <CircleSlash />,
  asked: <MessageCircleQuestion />,
  scheduled: <CalendarClock className="text-accent" />,
  fedBack: <GitPullRequest className="text-accent" />,
  heldAlways: <Hand />,
  heldForOverlap: <Hand />,
  leased: <Lock />,
  briefed: <BookOpen />,
  briefedOn: <BookOpen />,
  openedVia: <GitBranch />,
  calledConnector: <Plug />,
  readArchitecture: <Boxes />,
  readElement: <Boxes />,
  architectureEdited: <Boxes />,
  architectureApplied: <Boxes />,
  recalled: <Brain />,
  check: <SquareTerminal />,
  command: <SquareTerminal />,
  commandIn: <SquareTerminal />,
  held_outside_plan: <ShieldAlert className="text-amber" />,
  held_withdrawn: <ShieldAlert className="text-amber" />,
  heldMove: <ShieldAlert className="text-amber" />,
  heldSeveral: <ShieldAlert className="text-amber" />,
  commentsTaken: <MessageSquare />,
  nowDraft: <GitPullRequestDraft />,
  nowReady: <GitPullRequest />,
  held_ask_first: <ShieldAlert className="text-amber" />,
  addressed: <CircleCheck className="text-added" />,
  paused: <Pause />,
  repliedTo: <Reply />,
  rewound: <History className="text-accent" />,
  restored: <History />,
};

export function iconOf(item: FeedItem): ReactNode {
  if (item.kind === "reply") return <Sparkle />;
  if (item.kind === "warning" || item.kind === "offer") return <TriangleAlert className="text-amber" />;
  if (item.kind === "failure") return <CircleAlert />;
  if (item.kind === "comment") return <MessageSquare className="text-accent" />;
  const { key, values } = item.says;
  if (BY_SENTENCE[key]) return BY_SENTENCE[key];
  if (key.startsWith("remembered")) return <Brain />;
  if (values?.name !== undefined) return <User className="text-accent" />;
  return item.kind === "write" ? <FilePen /> : <Dot />;
}
