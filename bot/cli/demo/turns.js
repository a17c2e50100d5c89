// Appended to simcord's script, which drops whatever a player does while an action is under way.
// Here each waits its turn. It uses `actions`, `composer`, `selections`, `state` and `timeline`.
const turns = (() => {
  const { dispatch } = actions;
  let last = Promise.resolve();
  let wake = () => {};

  // simcord calls this whenever it becomes busy or free. Its own version greys out every button.
  timeline.admission = () => wake();

  // Nor is there any need to lock the menus or the Send button.
  for (const [part, method, free] of [
    [selections, "admission", { blocked: false, pendingAction: null }],
    [selections, "updateContext", { pendingAction: null }],
    [composer, "setAdmission", { blocked: false }],
    [composer, "setContext", { pending: false }],
  ]) {
    const plain = part[method];
    part[method] = (status) => plain({ ...status, ...free });
  }

  // After a lost request the page may never be free again, and says so itself.
  const busy = () => actions.admissionBlocked() && !state.closed && !state.uncertainAction;
  const change = () => new Promise((resolve) => { wake = resolve; });

  // Run `step` after all earlier ones. It is given `send`, which resolves to the action's receipt
  // once the answer is drawn, or to nothing if the action could not be sent.
  function take(step) {
    const player = state.viewerId;

    async function send(kind, body, metadata) {
      while (busy()) await change();
      // Nobody acts in another player's name.
      if (actions.admissionBlocked() || (kind !== "viewer" && state.viewerId !== player)) return;
      dispatch(kind, body, metadata);
      const sent = state.pendingAction?.requestId;
      while (busy()) await change();
      return state.snapshot?.activity?.find((receipt) => receipt.requestId === sent);
    }

    const turn = last.then(() => step(send));
    last = turn.catch(() => {});
    return turn;
  }

  // A draft stays in its box until it is answered, so a second Enter must not send it again.
  const DRAFTS = ["modal_submit", "run_command", "send_message"];
  const PRESSES = ["click", "select", "modal_submit"];
  const waiting = new Set();

  actions.dispatch = (kind, body, metadata) => {
    if (![...DRAFTS, ...PRESSES, "viewer"].includes(kind)) return dispatch(kind, body, metadata);
    const action = { kind, content: body.modal_handle ?? JSON.stringify(body) };
    const repeats = (other) => other.kind === kind && other.content === action.content;
    if (DRAFTS.includes(kind) && [...waiting].some(repeats)) return;
    waiting.add(action);
    take((send) => send(kind, body, metadata)).finally(() => {
      waiting.delete(action);
      document.dispatchEvent(new Event("answered"));
    });
  };

  // Whether a button, a menu or a form is still to be answered.
  const pressing = () => [...waiting].some(({ kind }) => PRESSES.includes(kind));

  return { take, pressing };
})();
