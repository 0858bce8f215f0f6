import type { ComponentProps, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Role } from "../../src/protocol/members.ts";
import { Options, Select } from "../ui/Field.tsx";
import { ROLES } from "./access.tsx";

interface RoleSelectProps extends Omit<ComponentProps<"select">, "onChange"> {
  value: Role;
  onChange(role: Role): void;
}

export function RoleSelect({ onChange, ...props }: RoleSelectProps): ReactNode {
  const { t } = useTranslation("people");
  return (
    <Select onChange={({ target }) => onChange(ROLES[target.selectedIndex] ?? props.value)} {...props}>
      <Options of={ROLES} label={(role) => t(`roles.${role}.name`)} />
    </Select>
  );
}
