return {
  check = function()
    state.set("seen", (state.get("seen") or 0) + 1)
    state.set("seen", (state.get("seen", "repo") or 10) + 1, "repo")
    files.write("counted.txt", "yes\n")
    output.notify(("%d in this session, %d in this repo"):format(state.get("seen"), state.get("seen", "repo")))
  end,
}
