// Appended to simcord's script: our own heading, countdowns that run, and an Enter that sends.
{
  document.title = "Bulls and Cows demo";
  document.querySelector(".preview-brand strong").textContent = "Bulls and Cows";
  document.querySelector(".preview-brand small").textContent = "Demo, on SimCord";
  document.querySelector(".viewer-control").firstChild.textContent = "Playing as";

  const words = new Intl.RelativeTimeFormat("en-US");
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      // simcord does not mark the style, but every absolute one has punctuation.
      if (/[:/,]/.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
      const text = words.format(Math.round(seconds / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
    const status = document.getElementById("action-status");
    const trouble = /not completed|interrupted|uncertain|unavailable/.test(status.textContent);
    status.classList.toggle("trouble", trouble);
  }, 500);
}

// simcord shows every hour in one zone. Discord uses the reader's, which time limits rely on.
{
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  let profile = { ...state.profile, timezone };
  Object.defineProperty(state, "profile", {
    get: () => profile,
    set: (given) => { profile = { ...given, timezone }; },
  });
}

// In simcord, Enter always picks the first suggestion, so it could never send /newgame or /guess.
{
  const form = document.getElementById("channel-composer");
  let browsing = false;

  function picksSuggestion(field) {
    const offered = [...document.querySelectorAll(".command-suggestion")];
    if (!offered.length || browsing) return offered.length > 0;
    return field.matches("input") && !offered.some((item) => item.dataset.value === field.value);
  }

  // A typed line is sent if the list of commands has yet to load. So is a bare /moderate, which
  // is then told its choices instead of turning into the first of them.
  function sendsLine(field) {
    if (field.id !== "channel-composer-input") return false;
    const offered = [...document.querySelectorAll(".command-entry-title strong")];
    const continues = (item) => item.textContent.startsWith(`${field.value.trim().toLowerCase()} `);
    return commandPicker.isCatalogLoadingOpen() || (!browsing && offered.some(continues));
  }

  document.addEventListener("keydown", (event) => {
    const inCommand = event.target.matches(".command-chip, .command-option-input, .command-mention");
    const sends = inCommand ? !picksSuggestion(event.target) : sendsLine(event.target);
    if (event.key === "Enter" && !event.isComposing && sends) {
      event.preventDefault();
      event.stopPropagation();
      form.requestSubmit();
    }
    browsing = event.key === "ArrowDown" || event.key === "ArrowUp";
  }, true);
}

// simcord stops following the chat when the message box grows. Follow until the player scrolls.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let latest = null;
  let following = true;

  function follow() {
    following ||= list.lastElementChild !== latest;
    latest = list.lastElementChild;
    if (following) timeline.scrollTop = timeline.scrollHeight;
  }

  for (const gesture of ["wheel", "touchmove", "pointerdown"]) {
    timeline.addEventListener(gesture, () => { following = false; }, { passive: true });
  }
  new MutationObserver(follow).observe(list, { childList: true });
  const sizes = new ResizeObserver(follow);
  sizes.observe(list);
  sizes.observe(timeline);
}
