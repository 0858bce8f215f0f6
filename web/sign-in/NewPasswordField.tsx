import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "../../src/protocol/limits.ts";
import { IconButton } from "../ui/Button.tsx";
import { Field, type FieldProps, Input } from "../ui/Field.tsx";

/** It can be shown, so it need not be typed twice. */
export function NewPasswordField({
  autoFocus,
  ...props
}: Omit<FieldProps, "label" | "children"> & { autoFocus?: boolean }): ReactNode {
  const { t } = useTranslation("sign-in");
  const [isShown, setShown] = useState(false);
  return (
    <Field
      {...props}
      label={t("newPassword.label")}
      hint={t("newPassword.hint", { least: LIMITS.passwordMinChars })}
    >
      <div className="flex gap-2">
        <Input
          required
          autoFocus={autoFocus}
          type={isShown ? "text" : "password"}
          minLength={LIMITS.passwordMinChars}
          autoComplete="new-password"
          autoCapitalize="off"
          spellCheck={false}
        />
        <IconButton
          variant="secondary"
          label={t("newPassword.show")}
          aria-pressed={isShown}
          onClick={() => setShown(!isShown)}
        >
          {isShown ? <EyeOff /> : <Eye />}
        </IconButton>
      </div>
    </Field>
  );
}
