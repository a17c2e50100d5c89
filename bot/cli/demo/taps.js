// Appended to simcord's script: a tap is for the control that was under the finger, whatever has
// been drawn there since. It uses that script's `actions`, `localRender`, `selections` and `state`.
import { optionDefaults } from "./selects.js";

{
  const CONTROLS = ".message-components :is(button, .select-option)";
  const fingers = new Map();
  let tapping = null;
  let tapped = false;

  // A browser makes no click of a press and a release that a redraw came between.
  document.addEventListener("pointerdown", (event) => {
    tapped = false;
    fingers.delete(event.pointerId);
    const control = event.button === 0 && event.target.closest(CONTROLS);
    if (!control || control.disabled) return;
    const area = control.getBoundingClientRect();
    fingers.set(event.pointerId, { control, area, snapshot: state.snapshot, from: event });
  }, true);

  document.addEventListener("pointerup", (event) => {
    const finger = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (!finger) return;
    tapped = true;
    if (slidOff(finger, event) || finger.snapshot.viewerId !== state.viewerId) return;
    tapping = finger;
    finger.control.focus({ preventScroll: true });
    finger.control.click();
    tapping = null;
  }, true);

  document.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId), true);

  // A phone gives a near miss to the nearest control, so a tap may begin just outside it.
  function slidOff({ area, from }, { x, y }) {
    return x < Math.min(area.left, from.x) || x > Math.max(area.right, from.x)
      || y < Math.min(area.top, from.y) || y > Math.max(area.bottom, from.y);
  }

  // What the browser makes of the same tap would land on whatever is there by now.
  for (const echo of ["mousedown", "click"]) {
    document.addEventListener(echo, (event) => {
      const byPointer = event.detail > 0;
      if (!tapped || !byPointer) return;
      tapped = echo !== "click";
      event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
  }

  function findControl(snapshot, key) {
    return Object.values(snapshot.messages)
      .flatMap((message) => message.components ?? [])
      .flatMap((row) => row.components ?? [])
      .find((control) => control.control_key === key);
  }

  // simcord names a control by its position, which a redraw may give to another. The id stays true.
  const { dispatch } = actions;
  actions.dispatch = (kind, body, metadata) => {
    if (kind !== "click" && kind !== "select") return dispatch(kind, body, metadata);
    const control = findControl(tapping?.snapshot ?? state.snapshot, body.control_key);
    if (!control) return;
    dispatch(kind, { ...body, custom_id: control.custom_id }, metadata);
    if (kind === "select") forgetPick(control);
  };

  // simcord would show the pick in any later menu at that position, and ignore it if made again.
  function forgetPick(menu) {
    selections.renderOptions().onReconcileDraft(menu.control_key, optionDefaults(menu.options));
    localRender(true);
  }
}
