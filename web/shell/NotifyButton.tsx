import { Bell, BellRing } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { stored } from "../ui/storage.ts";
import { startNotifier } from "./notifier.ts";

const choice = stored("localStorage", "notifications");

/** Locks exist only over HTTPS and on localhost. Android has the class, but lets only a service worker use it. */
const IS_POSSIBLE = "Notification" in window && "locks" in navigator && !/Android/.test(navigator.userAgent);

function isChosen(): boolean {
  return IS_POSSIBLE && Notification.permission === "granted" && choice.read() === "on";
}

/** Turns browser notifications on and off, for every tab. The browser's leave is asked for here and nowhere else. */
export function NotifyButton(): ReactNode {
  const { t } = useTranslation("shell");
  const [isOn, setOn] = useState(isChosen);
  const [obstacle, setObstacle] = useState<"impossible" | "denied">();

  useEffect(() => {
    const follow = (): void => setOn(isChosen());
    window.addEventListener("storage", follow);
    return () => window.removeEventListener("storage", follow);
  }, []);

  useEffect(() => {
    if (!isOn) return;
    const stop = new AbortController();
    startNotifier(stop.signal);
    return () => stop.abort();
  }, [isOn]);

  async function toggle(): Promise<void> {
    if (!IS_POSSIBLE) return setObstacle("impossible");
    const permission = isOn ? undefined : await Notification.requestPermission();
    if (permission === "denied") setObstacle("denied");
    choice.write(permission === "granted" ? "on" : "");
    setOn(permission === "granted");
  }

  return (
    <>
      <IconButton
        label={t("notify.label")}
        aria-pressed={isOn}
        className="max-sm:pointer-coarse:hidden"
        onClick={toggle}
      >
        {isOn ? <BellRing className="text-accent" /> : <Bell />}
      </IconButton>
      {obstacle && (
        <Dialog
          open
          onOpenChange={() => setObstacle(undefined)}
          title={t("notify.off")}
          description={t(`notify.${obstacle}`)}
        >
          <p className="text-ink-muted">{t("notify.otherWays")}</p>
        </Dialog>
      )}
    </>
  );
}
