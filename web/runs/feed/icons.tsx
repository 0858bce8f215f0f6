import {
  Ban,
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
  MessageCircleQuestion,
  MessageSquare,
  Search,
  Sparkle,
  TriangleAlert,
  User,
} from "lucide-react";
import type { ReactNode } from "react";
import type { FeedItem, Sentence } from "./items.ts";

const BY_SENTENCE: { [Key in Sentence["key"]]?: ReactNode } = {
  opened: <GitBranch />,
  reopened: <GitBranch />,
  pushed: <GitBranch />,
  read: <FileText />,
  listed: <FolderOpen />,
  listedAll: <FolderOpen />,
  searched: <Search />,
  failed: <CircleAlert />,
  failedOn: <CircleAlert />,
  added: <FilePlus />,
  deleted: <FileMinus />,
  blocked: <Ban className="text-removed" />,
  proposed: <ClipboardList />,
  revised: <ClipboardList />,
  step_in_progress: <CircleDot />,
  step_done: <CircleCheck />,
  step_skipped: <CircleSlash />,
  asked: <MessageCircleQuestion />,
};

export function iconOf(item: FeedItem): ReactNode {
  if (item.kind === "reply") return <Sparkle />;
  if (item.kind === "warning") return <TriangleAlert className="text-amber" />;
  if (item.kind === "comment") return <MessageSquare className="text-accent" />;
  if (item.says.values?.name !== undefined) return <User className="text-accent" />;
  return BY_SENTENCE[item.says.key] ?? (item.kind === "write" ? <FilePen /> : <Dot />);
}
