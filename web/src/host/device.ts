/** Whether this is a phone or a tablet, whose browser ends a page that takes much memory, or a computer with as little. */
export const smallDevice = matchMedia("(pointer: coarse)").matches || ((navigator as { deviceMemory?: number }).deviceMemory ?? 8) <= 2;
