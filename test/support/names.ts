import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import { onTestFinished, vi } from "vitest";

/** Until the test ends, a name under `.test` is this machine once it is in the set, and until then unknown. */
export function resolveTestNames(): Set<string> {
  const known = new Set<string>();
  const { lookup } = dns;
  const spy = vi.spyOn(dns, "lookup").mockImplementation((name: string, ...rest: unknown[]) => {
    if (name.endsWith(".test") && !known.has(name))
      return Reflect.apply(rest.at(-1) as () => void, dns, [new Error(`${name} is unknown`)]);
    return Reflect.apply(lookup, dns, [known.has(name) ? "127.0.0.1" : name, ...rest]);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return known;
}
