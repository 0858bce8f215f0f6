import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Profile } from "../../src/protocol/settings.ts";
import { Options } from "../ui/Field.tsx";

/** The choices of a select for a run's profile. */
export function ProfileOptions({
  profiles,
}: {
  profiles: readonly Pick<Profile, "id" | "name" | "scripted">[];
}): ReactNode {
  const { t } = useTranslation("ui");
  return (
    <Options of={profiles} label={({ name, scripted }) => (scripted ? `${name} · ${t("scripted")}` : name)} />
  );
}
