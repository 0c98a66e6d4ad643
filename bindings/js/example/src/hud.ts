// The text round the game, which is ordinary HTML.

function element(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function show(name: "gems" | "coins" | "status", text: string): void {
  const target = element(`#${name}`);
  if (target.textContent !== text) target.textContent = text;
}

export function showEnding(title: string, text: string): void {
  element("#ending h2").textContent = title;
  element("#ending p").textContent = text;
  element("#ending").hidden = false;
}

export function hideEnding(): void {
  element("#ending").hidden = true;
}
