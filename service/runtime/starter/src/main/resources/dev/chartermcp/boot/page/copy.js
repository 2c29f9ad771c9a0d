// Makes every Copy button work, including those that are added later.
document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copyable > button")) return;
  const text = target.previousElementSibling;
  try {
    await navigator.clipboard.writeText(text.textContent);
    target.textContent = "Copied";
  } catch {
    // There is no clipboard over plain http, except on this machine.
    getSelection().selectAllChildren(text);
    target.textContent = "Selected";
  }
  setTimeout(() => (target.textContent = "Copy"), 1500);
});
