import { useMutation } from "@tanstack/react-query";
import { useLocation, useNavigate, useSearch } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Me, SignInFailure, SignInInput } from "../../src/protocol/accounts.ts";
import { api, isStatus } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { Copyable } from "../ui/Copyable.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { EmailInput, Field, Input } from "../ui/Field.tsx";
import { Form, useFields } from "../ui/Form.tsx";
import { formatDuration } from "../ui/format.ts";
import { Doorway } from "./Doorway.tsx";
import { SingleSignOn } from "./SingleSignOn.tsx";

const FAILURES: SignInFailure[] = ["expired", "sso_failed", "sso_not_invited", "sso_unverified"];

interface SignInProps {
  /** The person whose session ended while this tab was open. */
  interrupted: Me | undefined;
}

/** Shown at whatever address was asked for, so that signing in leads straight there. */
export function SignInPage({ interrupted }: SignInProps): ReactNode {
  const { t } = useTranslation("sign-in");
  const { login } = useSearch({ strict: false });
  const asked = useAskedAddress();
  const failure = FAILURES.find((code) => code === login);
  return (
    <Doorway title={t("title")}>
      {interrupted ? (
        <p role="status" className="text-ink-muted">
          {t("interrupted")}
        </p>
      ) : (
        <ErrorNote error={failure && t(`failures.${failure}`)} />
      )}
      {/* Leaving this tab would lose what was typed in it. */}
      <SingleSignOn next={asked} inNewTab={interrupted !== undefined}>
        <PasswordForm interrupted={interrupted} />
        <OtherWays isOpen={failure === "expired"} />
      </SingleSignOn>
    </Doorway>
  );
}

/** This address, without the word of a failed sign-in that the server adds to it. */
function useAskedAddress(): string {
  const url = new URL(location.origin + useLocation().href);
  url.searchParams.delete("login");
  return url.pathname + url.search + url.hash;
}

function PasswordForm({ interrupted }: SignInProps): ReactNode {
  const { t } = useTranslation("sign-in");
  const navigate = useNavigate();
  const { login, ...search } = useSearch({ strict: false });
  const { values, bind } = useFields({ email: interrupted?.email ?? "", password: "" });
  const signIn = useMutation({
    mutationFn: (input: SignInInput) => api.post("/session", input),
    onSuccess: async () => {
      await refresh("/me");
      if (login) await navigate({ to: ".", search, replace: true });
    },
  });
  function explain(error: unknown): unknown {
    if (isStatus(error, 429)) return t("tooMany", { time: formatDuration(error.retryAfterMs) });
    return isStatus(error, 401) ? t("wrong") : error;
  }
  return (
    <Form onSubmit={() => signIn.mutate(values)}>
      <Field label={t("email")}>
        <EmailInput autoFocus={!interrupted} autoComplete="username" {...bind("email")} />
      </Field>
      <Field label={t("password")}>
        <Input
          required
          type="password"
          autoFocus={interrupted !== undefined}
          autoComplete="current-password"
          {...bind("password")}
        />
      </Field>
      <ErrorNote error={explain(signIn.error)} />
      <Button type="submit" variant="primary" loading={signIn.isPending}>
        {t("title")}
      </Button>
    </Form>
  );
}

function OtherWays({ isOpen }: { isOpen: boolean }): ReactNode {
  const { t } = useTranslation("sign-in");
  return (
    <details open={isOpen} className="group text-ink-muted">
      <summary className="flex cursor-pointer list-none items-center gap-1 rounded py-1 hover:text-ink">
        <ChevronRight className="size-4 shrink-0 transition-transform group-open:rotate-90" />
        {t("otherWays.title")}
      </summary>
      <div className="mt-2 flex flex-col gap-2">
        <p>{t("otherWays.askAdmin")}</p>
        <p>{t("otherWays.admin")}</p>
        <Copyable text="ridealong login-link" />
        <p>{t("otherWays.fromClone")}</p>
        <Copyable text="npx ridealong login-link" />
      </div>
    </details>
  );
}
