// Appended to simcord's script: a command typed or pasted as one line runs, as in Discord.
// It uses that script's `commandPicker`, `composer`, `request` and `state`, and `turns`.
import { validateOptionInput } from "./commands.js";

{
  const form = document.getElementById("channel-composer");
  const box = document.getElementById("channel-composer-input");
  const notice = Object.assign(document.createElement("div"), { id: "typing-notice", hidden: true });
  notice.setAttribute("role", "alert");
  form.prepend(notice);

  const BOOLEANS = new Map([["true", true], ["yes", true], ["false", false], ["no", false]]);
  const list = (names) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
  const same = (one, other) => String(one).toLowerCase() === String(other).toLowerCase();

  // The command that a line names, and the rest of the line.
  function findCommand(line, { entries, withheld }) {
    let [, name, rest] = /^\/(\S*)(.*)$/s.exec(line);
    const denied = withheld.find((each) => same(each.name, name));
    if (denied) {
      const player = state.snapshot.viewers.find(({ id }) => id === state.viewerId).name;
      const advice = `Switch to ${list(denied.players)} at the top.`;
      throw new Error(`${player} has no permission to use /${denied.name}. ${advice}`);
    }
    let commands = entries.filter(({ path }) => same(path[0], name));
    if (!commands.length) throw new Error(`There is no command /${name}. Type / to see them all.`);
    for (let depth = 1; depth < commands[0].path.length; depth += 1) {
      const group = commands[0].path.slice(0, depth).join(" ");
      const choices = list(new Set(commands.map(({ path }) => path[depth])));
      [, name, rest] = /^\s*(\S*)(.*)$/s.exec(rest);
      if (!name) throw new Error(`/${group} needs one of ${choices}.`);
      commands = commands.filter(({ path }) => same(path[depth], name));
      if (!commands.length) throw new Error(`/${group} has no “${name}”. Use ${choices}.`);
    }
    return [commands[0], rest];
  }

  function readCommand(line, catalog) {
    const [command, rest] = findCommand(line, catalog);
    const options = {};
    for (const [option, text] of splitOptions(rest, command)) {
      if (option.name in options) throw new Error(`${option.name} is given twice.`);
      options[option.name] = readValue(option, text);
    }
    const missing = command.options.find((option) => option.required && !(option.name in options));
    if (missing) throw new Error(`/${command.invocation} needs a ${missing.name}.`);
    const { commandId, path, schemaFingerprint } = command;
    return { command_id: commandId, path, schema_fingerprint: schemaFingerprint, options };
  }

  // Each option with its text. Text before any name goes to the first option that is not named.
  function splitOptions(text, { invocation, options }) {
    const names = options.map((option) => option.name);
    const offer = names.length ? `Use ${list(names)}.` : "It takes none.";
    // An unknown word with more colons, such as red:green:blue, is part of a value.
    const label = new RegExp(`\\s(${[...names, "[a-z_]+(?!:\\S*:)"].join("|")})[:：]`, "i");
    const [bare, ...pieces] = text.split(label).map((piece) => piece.trim());
    const given = [];
    while (pieces.length) {
      const [name, value] = pieces.splice(0, 2);
      const option = options.find((each) => same(each.name, name));
      if (!option) throw new Error(`/${invocation} has no option “${name}”. ${offer}`);
      given.push([option, value]);
    }
    if (!bare) return given;
    const free = options.find((option) => !given.some(([named]) => named === option));
    if (!free) throw new Error(`/${invocation} has no option for “${bare}”.`);
    return [[free, bare], ...given];
  }

  function readValue(option, text) {
    if (!text) throw new Error(`${option.name} needs a value.`);
    let value = text;
    let wanted = "shorter";
    if (option.type === "user") {
      const players = state.snapshot.viewers;
      value = players.find((player) => same(player.name, text.replace(/^@/, "")))?.id;
      wanted = list(players.map((player) => player.name));
    } else if (option.type === "boolean") {
      value = BOOLEANS.get(text.toLowerCase());
      wanted = "True or False";
    } else if (option.choices?.length) {
      value = option.choices.find((each) => same(each.value, text) || same(each.name, text))?.value;
      wanted = list(option.choices.map((each) => each.value));
    } else if (option.type === "integer") {
      value = text.normalize("NFKC");
      wanted = `a whole number from ${option.minValue} to ${option.maxValue}`;
    }
    if (validateOptionInput(option, value).code) {
      throw new Error(`${option.name} must be ${wanted}, not “${text}”.`);
    }
    return value;
  }

  async function run(line, player, send) {
    const catalog = await request("/api/commands").catch(() => {
      throw new Error("The demo does not answer. Is it still running?");
    });
    if (state.viewerId !== player) throw new Error("The player changed before this was sent.");
    const receipt = await send("run_command", readCommand(line, catalog));
    if (!receipt || receipt.rejected) throw new Error("The command did not run. Try again.");
  }

  function setText(text) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("submit", (event) => {
    const line = box.value.trim().replace(/^／/, "/");
    const isText = event.target === form && box.isConnected && !composer.report().editTargetId;
    if (!isText || !line.startsWith("/")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // Emptied at once, so that the next line can be typed while this one waits its turn.
    setText("");
    const player = state.viewerId;
    turns.take((send) => run(line, player, send)).catch((error) => {
      setText([line, box.value].filter(Boolean).join("\n"));
      // The list of commands would cover the notice.
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
      notice.textContent = error.message;
      notice.hidden = false;
    });
  }, true);

  for (const change of ["input", "change"]) {
    document.addEventListener(change, () => { notice.hidden = true; });
  }

  // Typing on after a command was picked from the list goes back to one line.
  document.addEventListener("keydown", (event) => {
    const printable = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (printable && event.target.matches(".command-chip") && !form.querySelector(".command-pill")) {
      commandPicker.exit();
      setText(`${box.value} `);
    }
  }, true);
}
