import { Link } from "@tanstack/react-router";
import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Comment } from "../../src/protocol/run/comments.ts";
import { api } from "../api/client.ts";
import { useCommand } from "../api/command.ts";
import { refresh } from "../api/queries.ts";
import { useCan } from "../people/access.tsx";
import { useRun } from "../runs/RunContext.tsx";
import { Button, buttonClass } from "../ui/Button.tsx";
import { Composer } from "../ui/Composer.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { ruleFrom } from "./rule-from.ts";

// The two ways to make a remark last, so that nobody has to make it again.

export function RememberThis({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const memories = `/projects/${useRun().run.projectId}/memories`;
  const [isOpen, setOpen] = useState(false);
  const [content, setContent] = useState(comment.body);
  const remember = useCommand(
    (text: string, options) => api.post(memories, { content: text, kind: "convention" }, options),
    {
      onSuccess() {
        setOpen(false);
        void refresh(memories);
      },
    },
  );
  const save = (): unknown => remember.isPending || remember.mutate(content);
  return (
    <>
      <Button size="sm" variant="ghost" aria-live="polite" onClick={() => setOpen(true)}>
        {remember.isSuccess && <Check className="text-added" />}
        {t(remember.isSuccess ? "remember.done" : "remember.action")}
      </Button>
      <Dialog
        open={isOpen}
        onOpenChange={setOpen}
        title={t("remember.action")}
        description={t("remember.description")}
      >
        <Form onSubmit={save}>
          <Field label={t("remember.label")} hint={t("remember.hint")}>
            <Composer autoFocus required rows={3} value={content} onChange={setContent} onSend={save} />
          </Field>
          <ErrorNote error={remember.error} />
          <Button type="submit" variant="primary" className="self-end" loading={remember.isPending}>
            {t("remember.save")}
          </Button>
        </Form>
      </Dialog>
    </>
  );
}

/** Only owners change the Guard's rules. */
export function MakeItARule({ comment }: { comment: Comment }): ReactNode {
  const { t } = useTranslation("comments");
  const { projectId } = useRun().run;
  if (!useCan()("owner", projectId)) return null;
  return (
    <Link
      to="/projects/$projectId/rules"
      params={{ projectId }}
      search={{ add: "pattern", ...ruleFrom(comment) }}
      className={buttonClass({ variant: "ghost", size: "sm" })}
    >
      {t("remember.rule")}
    </Link>
  );
}
