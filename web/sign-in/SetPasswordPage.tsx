import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PasswordLinkHolder, PasswordLinkUse } from "../../src/protocol/accounts.ts";
import { api, isStatus } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { Button, buttonClass } from "../ui/Button.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { EmailInput, Field, Input } from "../ui/Field.tsx";
import { Form, useFields } from "../ui/Form.tsx";
import { Loaded } from "../ui/Loaded.tsx";
import { Warning } from "../ui/Warning.tsx";
import { Doorway } from "./Doorway.tsx";
import { NewPasswordField } from "./NewPasswordField.tsx";
import { SingleSignOn } from "./SingleSignOn.tsx";

/** Where an invitation or a reset leads. The token is in the fragment, which no server or proxy logs. */
export function SetPasswordPage(): ReactNode {
  const { t } = useTranslation("sign-in");
  const token = useLocation({ select: ({ hash }) => hash });
  const holder = useQuery({
    queryKey: ["/password-links/check", token],
    queryFn: ({ signal }) => api.post<PasswordLinkHolder>("/password-links/check", { token }, { signal }),
    staleTime: "static",
  });
  if (isStatus(holder.error, 404)) {
    return (
      <Doorway title={t("link.spent")}>
        <p className="text-ink-muted">{t("link.spentHint")}</p>
        <Link to="/" className={buttonClass()}>
          {t("title")}
        </Link>
      </Doorway>
    );
  }
  return <Loaded query={holder}>{(holder) => <Choose key={token} token={token} holder={holder} />}</Loaded>;
}

function Choose({ token, holder }: { token: string; holder: PasswordLinkHolder }): ReactNode {
  const { t } = useTranslation(["sign-in", "settings"]);
  const { data: me } = useSession();
  const { email, isInvitation } = holder;
  const { values, bind } = useFields({ name: holder.name, password: "" });
  const save = useMutation({
    mutationFn: (input: PasswordLinkUse) => api.post("/password-links/use", input),
    // This also takes the spent link out of the tab's history.
    onSuccess: () => location.replace("/"),
  });
  const name = isInvitation ? values.name : undefined;
  const form = (
    <Form onSubmit={() => save.mutate({ token, name, password: values.password })}>
      <Field label={t("email")}>
        <EmailInput readOnly autoComplete="username" value={email} />
      </Field>
      {isInvitation && (
        <Field label={t("settings:name")}>
          <Input required autoComplete="name" {...bind("name")} />
        </Field>
      )}
      <NewPasswordField autoFocus {...bind("password")} />
      <ErrorNote error={save.error} />
      <Button type="submit" variant="primary" loading={save.isPending || save.isSuccess}>
        {t("link.action")}
      </Button>
    </Form>
  );
  return (
    <Doorway title={t(isInvitation ? "link.invitation" : "link.reset")}>
      <p className="text-ink-muted">{t(isInvitation ? "link.invitationHint" : "link.resetHint")}</p>
      {me && me.email !== email && <Warning>{t("link.someoneElse", { name: me.name })}</Warning>}
      {isInvitation ? <SingleSignOn next="/">{form}</SingleSignOn> : form}
    </Doorway>
  );
}
