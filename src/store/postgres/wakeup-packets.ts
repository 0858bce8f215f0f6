import type { Wakeup } from "../wakeups.ts";

/** PostgreSQL refuses a notification of 8,000 bytes. The rest is room for the header. */
const PACKET_CHARS = 7_800;

export type Batch = [topic: string, wakeup: Wakeup][];

/** Cuts a batch into packets that each read `sender packetsToCome base64`. */
export function toPackets(sender: string, batch: Batch): string[] {
  const text = Buffer.from(JSON.stringify(batch)).toString("base64");
  const count = Math.ceil(text.length / PACKET_CHARS);
  return Array.from(
    { length: count },
    (_, index) =>
      `${sender} ${count - index - 1} ${text.slice(index * PACKET_CHARS, (index + 1) * PACKET_CHARS)}`,
  );
}

/**
 * Gives the batch that a packet completes, unless `self` sent it. A batch is sent in one transaction, whose
 * notifications PostgreSQL delivers whole, together and in order.
 */
export function createPacketReader(self: string): (packet: string) => Batch {
  let text = "";
  return (packet) => {
    const [sender, toCome, part = ""] = packet.split(" ");
    if (sender === self) return [];
    text += part;
    if (Number(toCome) > 0) return [];
    const whole = text;
    text = "";
    return JSON.parse(Buffer.from(whole, "base64").toString());
  };
}
