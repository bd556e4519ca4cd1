import type { Listing } from "../run/state.ts";

const LISTED = 100;

export function listing(items: string[]): Listing {
  return { total: items.length, first: items.slice(0, LISTED) };
}
