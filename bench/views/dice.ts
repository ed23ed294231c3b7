// What both views share: all but the client.

export function show(roll: unknown): void {
  document.querySelector("output")?.replaceChildren(`You rolled ${(roll as { pips: number }).pips}`);
}

export function onRoll(handler: () => void): void {
  document.querySelector("button")?.addEventListener("click", handler);
}
