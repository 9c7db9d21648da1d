# The modules of a rule. lua-language-server checks their use against stdlib/api.
base: lua51
globals:
  output: { any: true }
  files: { any: true }
  git: { any: true }
  plans: { any: true }
  gates: { any: true }
  secrets: { any: true }
  shell: { any: true }
  exec: { any: true }
  state: { any: true }
  re: { any: true }
  json: { any: true }
