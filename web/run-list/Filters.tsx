import { useNavigate, useSearch } from "@tanstack/react-router";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useProfiles, useProjects } from "../api/queries.ts";
import { Button } from "../ui/Button.tsx";
import { Input, Options, Select } from "../ui/Field.tsx";
import { ProfileOptions } from "./ProfileOptions.tsx";
import { type Filter, STATUSES } from "./queries.ts";

const TYPING_PAUSE_MS = 200;

/** The filter in the address. A link to a project or a profile that has since been deleted shows them all. */
export function useFilter(): Filter {
  const { q, mine, status, profile, project } = useSearch({ from: "/" });
  const known = (id?: string, items?: { id: string }[]): string | undefined =>
    items?.every((item) => item.id !== id) ? undefined : id;
  return {
    q: q || undefined,
    mine: mine === "true" ? mine : undefined,
    status: STATUSES.find((each) => each === status),
    profile: known(profile, useProfiles().data),
    project: known(project, useProjects().data),
  };
}

export function Filters({ filter }: { filter: Filter }): ReactNode {
  const { t } = useTranslation(["run-list", "ui"]);
  const navigate = useNavigate();
  const { data: projects = [] } = useProjects();
  const { data: profiles = [] } = useProfiles();
  const set = (name: keyof Filter, value: string): Promise<void> =>
    navigate({ to: "/", search: (search: object) => ({ ...search, [name]: value || undefined }) });
  const choice = (name: "status" | "profile" | "project", options: ReactNode): ReactNode => (
    <Select
      aria-label={t(`filters.${name}.label`)}
      className="flex-1 basis-36 md:max-w-40"
      value={filter[name] ?? ""}
      onChange={({ target }) => set(name, target.value)}
    >
      <option value="">{t(`filters.${name}.all`)}</option>
      {options}
    </Select>
  );
  return (
    <search className="flex flex-wrap gap-2">
      <div className="flex flex-1 basis-full gap-2 md:basis-64">
        <SearchBox q={filter.q ?? ""} />
        <Button
          aria-pressed={Boolean(filter.mine)}
          className="aria-pressed:bg-accent-soft! aria-pressed:text-accent!"
          onClick={() => set("mine", filter.mine ? "" : "true")}
        >
          {t("filters.mine")}
        </Button>
      </div>
      {choice(
        "status",
        <Options
          of={STATUSES}
          label={(status) => (status === "needs_work" ? t("needsWork") : t(`ui:status.${status}`))}
        />,
      )}
      {choice("profile", <ProfileOptions profiles={profiles} />)}
      {choice("project", <Options of={projects} />)}
    </search>
  );
}

/** What is typed reaches the address after a pause, and takes no place of its own in the history. */
function SearchBox({ q }: { q: string }): ReactNode {
  const { t } = useTranslation("run-list");
  const navigate = useNavigate();
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(async () => {
      // A run may have been opened meanwhile, whose page is still loading.
      if (location.pathname !== "/") return;
      await navigate({
        to: "/",
        search: (search: object) => ({ ...search, q: typed || undefined }),
        replace: true,
      });
      setTyped((now) => (now === typed ? undefined : now));
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, navigate]);
  return (
    <div className="relative min-w-0 flex-1">
      <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto size-4 text-ink-muted" />
      <Input
        type="search"
        aria-label={t("filters.search")}
        placeholder={t("filters.search")}
        maxLength={500}
        className="pl-8"
        value={typed ?? q}
        onChange={({ target }) => setTyped(target.value)}
      />
    </div>
  );
}
