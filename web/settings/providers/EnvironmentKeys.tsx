import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { EnvironmentKey, Provider } from "../../../src/protocol/settings.ts";
import { useList, useProviders } from "../../api/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { ErrorNote } from "../../ui/ErrorNote.tsx";
import { useAdd } from "../useAdd.ts";

/** Offers each key in the server's environment that is not yet a provider. */
export function EnvironmentKeys({ onAdded }: { onAdded(provider: Provider): unknown }): ReactNode {
  const { data: keys = [] } = useList<EnvironmentKey>("/environment-keys");
  const { data: providers = [] } = useProviders();
  return keys
    .filter((key) => !providers.some(({ kind, name }) => kind === key.kind && name === key.name))
    .map((key) => <Offer key={key.variable} found={key} onAdded={onAdded} />);
}

function Offer({
  found,
  onAdded,
}: {
  found: EnvironmentKey;
  onAdded(provider: Provider): unknown;
}): ReactNode {
  const { t } = useTranslation("settings");
  const add = useAdd("/providers", onAdded);
  const { name, kind, variable } = found;
  return (
    <>
      <div className="flex flex-wrap items-center gap-3 rounded-md bg-accent-soft p-3">
        <KeyRound className="size-4 text-accent" />
        <p className="min-w-40 flex-1">{t("providers.found", { variable })}</p>
        <Button
          variant="primary"
          loading={add.isPending}
          onClick={() => add.mutate({ name, kind, keyFromEnvironment: true })}
        >
          {t("providers.useKey", { name })}
        </Button>
      </div>
      <ErrorNote error={add.error} />
    </>
  );
}
