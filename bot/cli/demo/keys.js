// Appended to simcord's script: keys go to the open form's first box or else to the message box,
// wherever the last click was, as in Discord. It uses `turns`, from turns.js.
{
  const held = [];
  const textBox = () =>
    document.querySelector(".modal-input") ?? document.getElementById("channel-composer-input");

  // Until a press is answered, nobody knows whether a form will open to take the keys.
  const mustWait = (event) => turns.pressing() && !event.target.closest("#channel-composer");

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const printable = /^\S$/u.test(event.key);
    // Unless they follow some text, Space and Enter press the button that has the focus.
    const continues = held.length && [" ", "Enter", "Backspace"].includes(event.key);
    if ((printable || continues) && mustWait(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      held.push(event.key);
    } else if (printable && !event.target.closest("input, textarea, select")) {
      textBox()?.focus();
    }
  }, true);

  document.addEventListener("paste", (event) => {
    if (!mustWait(event)) return;
    event.preventDefault();
    held.push(...event.clipboardData.getData("text").trim());
  }, true);

  document.addEventListener("answered", () => {
    while (held.length && !turns.pressing()) {
      const [key, box] = [held.shift(), textBox()];
      box?.focus();
      if (key === "Enter") box?.form.requestSubmit();
      else if (key === "Backspace") document.execCommand("delete");
      else document.execCommand("insertText", false, key);
    }
  });
}
