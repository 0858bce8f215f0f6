import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ModelFacts } from "../../../src/protocol/settings.ts";
import { Field, Input } from "../../ui/Field.tsx";
import type { Fields } from "../../ui/Form.tsx";
import { formatNumber } from "../../ui/format.ts";
import { hasPrices, PRICES, type ProfileValues } from "./values.ts";

interface PriceFieldsProps {
  fields: Fields<ProfileValues>;
  facts: ModelFacts | undefined;
}

/** Known prices show through the empty fields. Unknown ones are asked for. */
export function PriceFields({ fields: { values, bind }, facts }: PriceFieldsProps): ReactNode {
  const { t } = useTranslation("settings");
  const isOverridden = hasPrices(values);
  const known = isOverridden ? undefined : facts?.prices;
  return (
    <>
      {facts && !facts.prices && (
        <p role="status" className="rounded-md bg-amber-soft px-3 py-2 text-amber">
          {t("prices.unknown")}
        </p>
      )}
      <div className="grid grid-cols-2 gap-4 sm:grid-cols-4">
        {PRICES.map((price) => (
          <Field key={price} {...bind(price)} label={t(`prices.${price}`)}>
            <Input
              type="number"
              min={0}
              step="any"
              required={isOverridden && (price === "input" || price === "output")}
              placeholder={known && formatNumber(known[price] ?? known.input)}
            />
          </Field>
        ))}
      </div>
    </>
  );
}
