import { t } from "i18next";
import { ApiError, api, isStatus } from "../api/client.ts";

const TRIES = 3;

/** Changes something as it is at this moment. If someone else saves first, `change` gets their version. */
export async function changeWhole<Content, Reply = void>(
  path: string,
  change: (current: Content) => unknown,
  method: "put" | "patch" = "put",
): Promise<Reply> {
  for (let tries = 1; ; tries++) {
    let ifMatch: string | undefined;
    const current = await api
      .get<Content>(path, {
        onVersion(version) {
          ifMatch = version;
        },
      })
      .catch((error: unknown) => {
        // The server's advice, to check the id, is for scripts.
        throw isStatus(error, 404) ? new ApiError(404, t("deletedMeanwhile")) : error;
      });
    try {
      return await api[method]<Reply>(path, await change(current), { ifMatch });
    } catch (error) {
      if (!isStatus(error, 412) || tries === TRIES) throw error;
    }
  }
}

/** Puts what `change` gives where the item that `isIt` finds is, or else at the end. With nothing, the item goes. */
export function replaced<Item>(
  items: readonly Item[],
  isIt: (item: Item) => boolean,
  change?: (current: Item | undefined) => object,
): unknown[] {
  const at = items.findIndex(isIt);
  const replacements = change ? [change(items[at])] : [];
  return (items as unknown[]).toSpliced(at < 0 ? items.length : at, 1, ...replacements);
}
