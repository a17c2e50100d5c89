// Appended to simcord's components.js: a form opens with the caret at the end of its first box.
// simcord gives the focus to the close button, and only at the next frame.
{
  const plainRender = renderModal;

  renderModal = (root, ...rest) => {
    const rendered = plainRender(root, ...rest);
    const box = root.querySelector(".modal-input");
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
    return { ...rendered, focus: box ?? rendered.focus };
  };
}
