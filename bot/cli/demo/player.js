// Appended to simcord's script: a tab stays the same player when it is reloaded.
{
  const KEY = "player";
  const picker = document.getElementById("viewer-picker");
  const plainFetch = window.fetch.bind(window);

  // Captured, because simcord empties the menu as soon as it hears of the change.
  document.addEventListener("change", (event) => {
    if (event.target === picker) sessionStorage.setItem(KEY, picker.value);
  }, true);

  // Switching after the page has opened would first show another player's private messages.
  window.fetch = async (path, options) => {
    const player = path === "/api/pages" && sessionStorage.getItem(KEY);
    if (player) {
      const body = JSON.stringify({ viewer_id: player });
      const response = await plainFetch(path, { ...options, body });
      // It is refused if the player was one of an earlier demo on this port.
      if (response.ok) return response;
    }
    return plainFetch(path, options);
  };
}
